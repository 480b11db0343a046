# Recorded by openqa. Commit this file; `means` says in English what each step does.
version: 1
sources:
  shop.spec.yaml:
    Adds {{plant}}:
      - step: Click "Add" in the "{{plant}}" row
        means: click "Add" in the "{{plant}}" row
        by: grammar
        plan:
          - op: click
            target:
              name: Add
              in:
                role: row
                name: '{{plant}}'
              was: {tag: button, role: button, name: Add, row: '{{plant}}', nearby: '{{plant}}', path: table>tbody>tr>td>button, box: [50, 57, 40, 21]}
    Free-form and Go:
      - step: Put a fern in the basket
        means: click the "Add" button in the "Fern" row
        by: agent
        plan:
          - op: click
            target:
              role: button
              name: Add
              exact: true
              in:
                role: row
                name: Fern
              was: {tag: button, role: button, name: Add, row: Fern, nearby: Fern, path: table>tbody>tr>td>button, box: [50, 32, 40, 21]}
    Saves:
      - step: Click "Save"
        means: click the "Save changes" button
        by: grammar
        healed: true
        plan:
          - op: click
            target:
              role: button
              name: Save changes
              exact: true
              was: {tag: button, role: button, name: Save changes, id: save, nearby: Password Sign in Fern Add Moss Add, path: button, box: [8, 81, 100, 21]}
    fixture signedIn:
      - step: Fill "Password" with "{{env.APP_PASSWORD}}"
        means: fill "Password" with "{{env.APP_PASSWORD}}"
        by: grammar
        plan:
          - op: fill
            target:
              name: Password
              was: {tag: input, role: textbox, name: Password, type: password, nearby: Password, path: label>input, box: [73, 8, 177, 21]}
            value: '{{env.APP_PASSWORD}}'
      - step: Click "Sign in"
        means: click "Sign in"
        by: grammar
        plan:
          - op: click
            target:
              name: Sign in
              was: {tag: button, role: button, name: Sign in, nearby: 'Password Fern Add {{plant}} Add Save', path: button, box: [254, 8, 57, 21]}

# Recorded by openqa. Commit this file; `means` says in English what each step does.
version: 1
sources:
  customers.spec.yaml:
    Each customer has a basket of their own:
      - step: Click the "Add" button in the "{{plant}}" row
        means: click the "Add" button in the "{{plant}}" row
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Add
              in:
                role: row
                name: '{{plant}}'
              was: {tag: button, role: button, name: Add, row: '{{plant}}', region: form, nearby: '{{plant}} Shade $12.00', path: main>table>tbody>tr>td>form>button, box: [282, 362, 69, 40]}
      - step: Wait until the basket count is 1
        means: '"basket count" is "1"'
        by: grammar
        plan:
          - op: check_text
            target:
              name: basket count
              was: {tag: span, testid: basket-count, class: badge, region: navigation Main, nearby: Basket, path: header>nav>a>span, box: [216, 109, 25, 18]}
            value: "1"
            waits: true
      - step: The "Subtotal" column of the "Fern" row shows "$12.00"
        means: the cell in the column "Subtotal" in the "Fern" row shows "$12.00"
        by: grammar
        plan:
          - op: check_text
            target:
              role: cell
              column: Subtotal
              in:
                role: row
                name: Fern
              was: {tag: td, role: cell, row: Fern, nearby: Fern 1 Remove, path: main>table>tbody>tr>td, box: [170, 302, 90, 59]}
            match: shows
            value: $12.00
    fixture ada:
      - step: Fill "Username" with "{{user}}" and "Password" with "{{password}}"
        means: fill "Username" with "{{user}}"; fill "Password" with "{{password}}"
        by: grammar
        plan:
          - op: fill
            target:
              name: Username
              was: {tag: input, role: textbox, name: Username, field: username, region: form Log in, nearby: Username, path: main>form>label>input, box: [41, 283, 330, 40]}
            value: '{{user}}'
          - op: fill
            target:
              name: Password
              was: {tag: input, role: textbox, name: Password, field: password, type: password, region: form Log in, nearby: Password, path: main>form>label>input, box: [41, 367, 330, 40]}
            value: '{{password}}'
      - step: Click the "Log in" button
        means: click the "Log in" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Log in
              was: {tag: button, role: button, name: Log in, region: form Log in, nearby: Username Password, path: main>form>button, box: [41, 423, 330, 40]}
    fixture bob:
      - step: Fill "Username" with "{{user}}" and "Password" with "{{password}}"
        means: fill "Username" with "{{user}}"; fill "Password" with "{{password}}"
        by: grammar
        plan:
          - op: fill
            target:
              name: Username
              was: {tag: input, role: textbox, name: Username, field: username, region: form Log in, nearby: Username, path: main>form>label>input, box: [41, 283, 330, 40]}
            value: '{{user}}'
          - op: fill
            target:
              name: Password
              was: {tag: input, role: textbox, name: Password, field: password, type: password, region: form Log in, nearby: Password, path: main>form>label>input, box: [41, 367, 330, 40]}
            value: '{{password}}'
      - step: Click the "Log in" button
        means: click the "Log in" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Log in
              was: {tag: button, role: button, name: Log in, region: form Log in, nearby: Username Password, path: main>form>button, box: [41, 423, 330, 40]}

# Recorded by openqa. Commit this file; `means` says in English what each step does.
version: 1
sources:
  account.feature:
    Only a customer reaches the account:
      - step: Fill "Username" with "{{user}}" and "Password" with "{{password}}"
        means: fill "Username" with "{{user}}"; fill "Password" with "{{password}}"
        by: grammar
        plan:
          - op: fill
            target:
              name: Username
              was: {tag: input, role: textbox, name: Username, field: username, region: form Log in, nearby: Username, path: main>form>label>input, box: [201, 210, 430, 40]}
            value: '{{user}}'
          - op: fill
            target:
              name: Password
              was: {tag: input, role: textbox, name: Password, field: password, type: password, region: form Log in, nearby: Password, path: main>form>label>input, box: [201, 293, 430, 40]}
            value: '{{password}}'
      - step: Click the "Log in" button
        means: click the "Log in" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Log in
              was: {tag: button, role: button, name: Log in, region: form Log in, nearby: Username Password, path: main>form>button, box: [201, 349, 430, 40]}
      - step: I click "Log out"
        means: click "Log out"
        by: grammar
        plan:
          - op: click
            target:
              name: Log out
              was: {tag: a, role: link, name: Log out, href: /logout, region: navigation Main, nearby: Plants Care Basket 0 Account, path: header>nav>a, box: [1036, 23, 68, 24]}

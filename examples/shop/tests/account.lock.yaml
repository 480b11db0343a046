# Recorded by openqa. Commit this file; `means` says in English what each step does.
version: 1
sources:
  account.spec.yaml:
    Greets a customer:
      - step: Click "Account"
        means: click "Account"
        by: grammar
        plan:
          - op: click
            target:
              name: Account
              was: {tag: a, role: link, name: Account, href: /account, region: navigation Main, nearby: Plants Care Basket 0 Log out, path: header>nav>a, box: [945, 23, 73, 24]}
    Logs out:
      - step: Click "Log out"
        means: click "Log out"
        by: grammar
        plan:
          - op: click
            target:
              name: Log out
              was: {tag: a, role: link, name: Log out, href: /logout, region: navigation Main, nearby: Plants Care Basket 0 Account, path: header>nav>a, box: [1036, 23, 68, 24]}
    Refuses a wrong password:
      - step: Fill "Username" with "ada" and "Password" with "cactus"
        means: fill "Username" with "ada"; fill "Password" with "cactus"
        by: grammar
        plan:
          - op: fill
            target:
              name: Username
              was: {tag: input, role: textbox, name: Username, field: username, region: form Log in, nearby: Username, path: main>form>label>input, box: [201, 210, 430, 40]}
            value: ada
          - op: fill
            target:
              name: Password
              was: {tag: input, role: textbox, name: Password, field: password, type: password, region: form Log in, nearby: Password, path: main>form>label>input, box: [201, 293, 430, 40]}
            value: cactus
      - step: Click the "Log in" button
        means: click the "Log in" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Log in
              was: {tag: button, role: button, name: Log in, region: form Log in, nearby: Username Password, path: main>form>button, box: [201, 349, 430, 40]}
      - step: The alert says "Wrong username or password"
        means: the alert shows "Wrong username or password"
        by: grammar
        plan:
          - op: check_text
            target:
              role: alert
              was: {tag: p, role: alert, region: form Log in, nearby: Username Password Log in, path: main>form>p, box: [201, 182, 430, 43]}
            match: shows
            value: Wrong username or password
    fixture customer:
      - step: Fill "Username" with "ada" and "Password" with "monstera-42"
        means: fill "Username" with "ada"; fill "Password" with "monstera-42"
        by: grammar
        plan:
          - op: fill
            target:
              name: Username
              was: {tag: input, role: textbox, name: Username, field: username, region: form Log in, nearby: Username, path: main>form>label>input, box: [201, 210, 430, 40]}
            value: ada
          - op: fill
            target:
              name: Password
              was: {tag: input, role: textbox, name: Password, field: password, type: password, region: form Log in, nearby: Password, path: main>form>label>input, box: [201, 293, 430, 40]}
            value: monstera-42
      - step: Click the "Log in" button
        means: click the "Log in" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Log in
              was: {tag: button, role: button, name: Log in, region: form Log in, nearby: Username Password, path: main>form>button, box: [201, 349, 430, 40]}

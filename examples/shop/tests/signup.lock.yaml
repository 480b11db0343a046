# Recorded by openqa. Commit this file; `means` says in English what each step does.
version: 1
sources:
  signup.spec.yaml:
    Signs up by mail:
      - step: Fill "Name" with "Ann" and "Email" with "ann-{{unique}}@example.test"
        means: fill "Name" with "Ann"; fill "Email" with "ann-{{unique}}@example.test"
        by: grammar
        plan:
          - op: fill
            target:
              name: Name
              was: {tag: input, role: textbox, name: Name, field: name, region: form Sign up, nearby: Name, path: main>form>label>input, box: [201, 210, 430, 40]}
            value: Ann
          - op: fill
            target:
              name: Email
              was: {tag: input, role: textbox, name: Email, field: email, type: email, region: form Sign up, nearby: Email, path: main>form>label>input, box: [201, 293, 430, 40]}
            value: ann-{{unique}}@example.test
      - step: Click the "Sign up" button
        means: click the "Sign up" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Sign up
              was: {tag: button, role: button, name: Sign up, region: form Sign up, nearby: Name Email, path: main>form>button, box: [201, 349, 430, 40]}
      - step: Click the "Confirm your address" link
        means: click the "Confirm your address" link
        by: grammar
        plan:
          - op: click
            target:
              role: link
              name: Confirm your address
              was: {tag: a, role: link, name: Confirm your address, href: '/signup/confirm?token=~563', nearby: 'Hello, Ann One more step, and your account at Fern & Friends is ready.', path: p>a, box: [8, 114, 140, 17]}
    Turns on two-step login:
      - step: Remember the value of the "Key for your authenticator app" field as key
        means: remember the "Key for your authenticator app" field as {{key}}
        by: grammar
        plan:
          - op: remember
            target:
              role: field
              name: Key for your authenticator app
              was: {tag: input, role: textbox, name: Key for your authenticator app, region: form Two-step login, nearby: Key for your authenticator app, path: main>form>label>input, box: [201, 210, 430, 40]}
            name: key
      - step: Fill "Code" with "{{totp.key}}"
        means: fill "Code" with "{{totp.key}}"
        by: grammar
        plan:
          - op: fill
            target:
              name: Code
              was: {tag: input, role: textbox, name: Code, field: code, region: form Two-step login, nearby: Code, path: main>form>label>input, box: [201, 293, 430, 40]}
            value: '{{totp.key}}'
      - step: Click the "Turn on" button
        means: click the "Turn on" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Turn on
              was: {tag: button, role: button, name: Turn on, region: form Two-step login, nearby: Key for your authenticator app Code, path: main>form>button, box: [201, 349, 430, 40]}
    Writes to nobody outside the demo:
      - step: Fill "Name" with "Ann" and "Email" with "ann-{{unique}}@example.invalid"
        means: fill "Name" with "Ann"; fill "Email" with "ann-{{unique}}@example.invalid"
        by: grammar
        plan:
          - op: fill
            target:
              name: Name
              was: {tag: input, role: textbox, name: Name, field: name, region: form Sign up, nearby: Name, path: main>form>label>input, box: [201, 210, 430, 40]}
            value: Ann
          - op: fill
            target:
              name: Email
              was: {tag: input, role: textbox, name: Email, field: email, type: email, region: form Sign up, nearby: Email, path: main>form>label>input, box: [201, 293, 430, 40]}
            value: ann-{{unique}}@example.invalid
      - step: Click the "Sign up" button
        means: click the "Sign up" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Sign up
              was: {tag: button, role: button, name: Sign up, region: form Sign up, nearby: Name Email, path: main>form>button, box: [201, 349, 430, 40]}
      - step: The alert says "This demo writes only to addresses that end in .test"
        means: the alert shows "This demo writes only to addresses that end in .test"
        by: grammar
        plan:
          - op: check_text
            target:
              role: alert
              was: {tag: p, role: alert, region: form Sign up, nearby: Name Email Sign up, path: main>form>p, box: [201, 182, 430, 67]}
            match: shows
            value: This demo writes only to addresses that end in .test

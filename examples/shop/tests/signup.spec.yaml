name: Sign-up
url: /signup

tests:
  - name: Signs up by mail
    steps:
      - Fill "Name" with "Ann" and "Email" with "ann-{{unique}}@example.test"
      - Click the "Sign up" button
      - Open the email to "ann-{{unique}}@example.test" with the subject "Confirm your address"
      - I see "Hello, Ann"
      - Click the "Confirm your address" link
      - I see "Welcome back, Ann"

  - name: Writes to nobody outside the demo
    config: {wait: 2s}
    steps:
      - Fill "Name" with "Ann" and "Email" with "ann-{{unique}}@example.invalid"
      - Click the "Sign up" button
      - The alert says "This demo writes only to addresses that end in .test"
      - No email was sent to "ann-{{unique}}@example.invalid"

  - name: Turns on two-step login
    steps:
      - Go to /two-step
      - Remember the value of the "Key for your authenticator app" field as key
      - Fill "Code" with "{{totp.key}}"
      - Click the "Turn on" button
      - I see "Two-step login is on"

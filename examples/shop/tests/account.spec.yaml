name: Account

fixtures:
  customer:
    reuse: true
    setup:
      - Go to /login
      - Fill "Username" with "ada" and "Password" with "monstera-42"
      - Click the "Log in" button
      - I see "Welcome back, Ada"

tests:
  - name: Greets a customer
    use: [customer]
    steps:
      - Click "Account"
      - I see "Welcome back, Ada"

  - name: Logs out
    use: [customer]
    steps:
      - Click "Log out"
      - The "Log in" link is visible
      - There is no "Account" link

  - name: Refuses a wrong password
    steps:
      - Go to /login
      - Fill "Username" with "ada" and "Password" with "cactus"
      - Click the "Log in" button
      - The alert says "Wrong username or password"

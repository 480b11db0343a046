groups:
  log in:
    phrase: I am logged in as "{user}" with "{password}"
    steps:
      - Go to the login page
      - Fill "Username" with "{{user}}" and "Password" with "{{password}}"
      - Click the "Log in" button
      - I am on the account page

  add a plant:
    phrase: I put a "{plant}" in my basket
    steps:
      - Go to the plants page
      - Click the "Add" button in the "{{plant}}" row
      - Wait until the basket count is 1

fixtures:
  ada:
    reuse: true
    setup:
      - I am logged in as "ada" with "monstera-42"
  bob:
    reuse: true
    setup:
      - I am logged in as "bob" with "aloe-vera-7"

users:
  ada: {use: [ada]}
  bob: {use: [bob]}

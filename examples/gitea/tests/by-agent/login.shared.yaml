groups:
  log in:
    steps:
      - Go to "/user/login"
      - Fill the "Username or Email Address" field with "{{env.APP_USERNAME}}"
      - Fill the "Password" field with "{{env.APP_PASSWORD}}"
      - Click the "Sign In" button
  new repo:
    steps:
      - Go to "/repo/create"
      - Fill the "Repository Name" field with "tr-{{unique}}"
      - Click the "Create Repository" button

name: Gitea

fixtures:
  user:
    reuse: true
    setup:
      - Go to /user/login
      - Fill "Username or Email Address" with "{{env.APP_USERNAME}}"
      - Fill "Password" with "{{env.APP_PASSWORD}}"
      - Click the "Sign In" button
      - The page title contains "Dashboard"

x-new-repository: &new-repository
  - Go to /repo/create
  - Fill "Repository Name" with "garden-{{unique}}"
  - Fill "Description" with "Notes on ferns"
  - Check the checkbox containing "Initialize Repository"
  - Click "Create Repository"
  - I should be on "/{{env.APP_USERNAME}}/garden-{{unique}}"

tests:
  - name: Creates a repository
    use: [user]
    steps:
      - *new-repository
      - I see "Notes on ferns"
      - The "README.md" link is visible

  - name: Opens and closes an issue
    use: [user]
    steps:
      - *new-repository
      - Go to /{{env.APP_USERNAME}}/garden-{{unique}}/issues
      - Click "New Issue"
      - Fill "Title" with "The fern is wilting"
      - Click "Create Issue"
      - The page title contains "The fern is wilting"
      - Click "Close Issue"
      - I see "closed this issue"
      - The "Reopen" button is visible

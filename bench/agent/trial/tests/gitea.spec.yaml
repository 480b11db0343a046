name: Gitea
url: "{{env.GITEA_URL}}"

fixtures:
  user:
    reuse: true
    setup:
      - Go to /user/login
      - Sign in with the usual account

tests:
  - name: Registers and leaves
    steps:
      - Register a new account with valid details
      - I end up signed in as the new user
      - Log out
      - I am no longer logged in
      - Try to sign in with a wrong password
      - The site complains about the credentials

  - name: Starts a repository
    use: [user]
    steps:
      - Start a new private repository called "notes-{{unique}}"
      - The repository is marked as private
      - The clone address ends in the repository's name followed by .git
      - Give the repository a star
      - The star count went up by one

  - name: Works on issues
    use: [user]
    steps:
      - Go to /{{env.APP_USERNAME}}/garden/issues
      - Note how many issues are open
      - The list has as many entries as the open counter says
      - Sort the issues so the oldest comes first
      - The issue numbers are in ascending order
      - Report a new issue titled "Leaves turn yellow" with a short description
      - "The issue has a number like #12"
      - Leave a comment saying "Try less water"
      - Put the "bug" label on it
      - Close the issue without leaving a comment
      - The issue is shown as closed
      - Go back to the list of issues
      - Just as many issues are open as before
      - Search the issues for "fern"
      - Every result mentions "fern"

  - name: Plans a milestone
    use: [user]
    steps:
      - Go to /{{env.APP_USERNAME}}/garden/milestones
      - Create a milestone "Spring" that is due tomorrow
      - The milestone's due date is tomorrow

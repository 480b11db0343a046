fixtureFile: helpers.go
fixtures:
  admin:
    reuse: true
    setup:
      - do: log in
        with: {user: admin}
groups:
  log in:
    params: [user]
    steps:
      - Fill "User" with "{{user}}"

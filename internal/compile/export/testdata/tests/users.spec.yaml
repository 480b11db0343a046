name: Users
fixtures:
  bob:
    setup:
      - Fill "Species" with "bob"
      - Click "Log in"
users:
  bob: {use: [bob]}
tests:
  - name: Each has a browser
    steps:
      - Remember the total as sum
      - as: bob
      - Go to /other.html?{{sum}}
      - I see "cookie user=bob"
      - as: me
      - Go to /other.html
      - I see "cookie none"

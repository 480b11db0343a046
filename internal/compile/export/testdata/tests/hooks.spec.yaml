name: Hooks
config: {locale: de-DE}
fixtures:
  member:
    reuse: true
    setup:
      - Fill "Species" with "ada"
      - Click "Log in"
    teardown:
      - Go to /note/teardown
hooks:
  beforeAll:
    - Remember the total as sum
  beforeEach:
    - Go to /note/before-{{user}}-{{sum}}
  afterEach:
    - Go to /note/after
  afterAll:
    - Go to /note/afterAll
tests:
  - name: Knows {{user}}
    use: [member]
    data:
      - {user: ada, type: a}
      - {user: bob, type: b, skip: not yet}
    steps:
      - Go to /other.html
      - I see "cookie user={{user}}, stored {{user}}, de-DE"
      - Clear cookies and local storage
      - Reload the page
      - I see "cookie none, stored none"

name: Shop
url: http://localhost:3000
config:
  timeout: 90s
  wait: 1500
  retries: 0
  serial: true
  viewport: {width: 800, height: 600}
  locale: de-DE
  headers: {X-Team: qa}
  httpCredentials: {username: admin, password: "{{env.APP_PASSWORD}}"}
  failOn: []
hooks:
  beforeAll: [Go to /reset]
  afterEach: [Clear cookies]
fixtures:
  admin:
    reuse: true
    setup:
      - Go to /login
      - Fill "Password" with "{{env.APP_PASSWORD}}"
    teardown:
      - Click "Sign out"
tests:
  - name: Orders {{plant}}
    tags: [smoke]
    use: [admin]
    slow: true
    config: {timeout: 2m}
    data:
      - {plant: Fern, zip: 01234}
      - {plant: Ivy, zip: 10.50, skip: out of stock}
    steps:
      - Click the "Add" button in the "{{plant}}" row
      - action: Fill "Zip" with "{{zip}}"
      - verify: The basket holds one plant
      - tool: check_title
        with: {pattern: ^Basket}
      - judge: The page has no spelling mistakes
  - name: It's `odd` */ ${text} \n 购物
    skip: flaky backend
    steps:
      - Fill "Note" with "a `b` \c"

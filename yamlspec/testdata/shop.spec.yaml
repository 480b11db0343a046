# Every key of the format.
name: Shop
description: What a customer does.
url: http://localhost:3000
tags: shop
config:
  timeout: 90s
  wait: 2500
  retries: 1
  serial: true
  viewport: {width: 1280, height: 720}
  device: Pixel 7
  locale: de-DE
  timezone: Europe/Berlin
  headers: {X-Token: "{{env.APP_TOKEN}}"}
  httpCredentials: {username: staging, password: "{{env.STAGING_PASSWORD}}"}
  ignoreHTTPSErrors: yes
  failOn: [pageErrors]
  ignoreErrors: [favicon]
fixtureFile: ./support/fixtures.go
x-common:
  defaults: &defaults {slow: true, tags: [orders]}
  look: &look
    - Go to /basket
    - Verify total: 5
hooks:
  beforeAll: [Go to /reset]
  beforeEach:
    - Go to /
  afterEach: Click "Log out"
  afterAll: []
fixtures:
  admin:
    reuse: true
    setup:
      - do: log in
        with: {user: admin}
    teardown:
      - Clear cookies
groups:
  log in:
    params: {user: , password: "{{env.APP_PASSWORD}}"}
    steps:
      - do: type
        with: {field: User, text: "{{user}}@shop"}
      - Fill "Password" with "{{ password }}"
  type:
    params: [field, text]
    steps:
      - Fill "{{field}}" with "{{text}}"
tests:
  - <<: *defaults
    name: Orders {{plant}}
    use: admin
    config: {retries: 0}
    data:
      - {plant: Fern, zip: 01234, price: 10.50, gift: no}
      - {plant: Ivy, zip: 2024-01-02, price: 1e3, gift: null, skip: out of season}
      - {plant: Moss, zip: "", price: 0x1F, gift: ~, only: true}
    steps:
      - Click the "Add" button in the "{{plant}}" row  # a comment
      - *look
      - verify: The basket holds one plant
      - action: Check "Gift"
      - tool: check_title
        with: {pattern: ^Basket <b>, zip: 01234, price: 10.50, exact: true, count: "3", any: [1, no, null]}
      - Verify "{{title}}" is shown
      - go: |
          rows := [][]int{{1}}
          t.Log(rows)
      - judge: The page has no spelling mistakes
      - >
        Verify that a long
        sentence folds
  - name: Later
    skip: true
    only: false
    steps: [Reload]

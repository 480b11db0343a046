tests: tests
config: {timeout: 2m, viewport: 1000x700}
env:
  APP_PASSWORD: {description: The test account's password, secret: true}

config: {wait: 10s, timeout: 5m}
env:
  APP_USERNAME: {description: The user to log in as, required: true}
  APP_PASSWORD: {description: That user's password, required: true}

url: http://127.0.0.1:3000
output: _generated # the underscore keeps these tests out of this repository's `go test ./...`
config: {wait: 10s}
env:
  APP_USERNAME: {description: A Gitea user who may create repositories, required: true}
  APP_PASSWORD: {description: That user's password, required: true}

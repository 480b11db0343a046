url: http://127.0.0.1:3918
server:
  command: go run ../cmd/shop -port 3918
output: _generated # the underscore keeps these tests out of this repository's `go test ./...`

projects:
  desktop: {}
  phone: {device: Pixel 7, tags: not desktop-only}

pages:
  login: /login
  account: /account
  plants: /plants
  basket: /basket

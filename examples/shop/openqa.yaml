url: http://127.0.0.1:3917
server:
  command: go run ./cmd/shop -port 3917
mail:
  url: /mailpit # the shop's own outbox; a real Mailpit would be http://localhost:8025
output: _generated # the underscore keeps these tests out of this repository's `go test ./...`

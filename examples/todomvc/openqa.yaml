url: http://127.0.0.1:8080
output: _generated # the underscore keeps these tests out of this repository's `go test ./...`

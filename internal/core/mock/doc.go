// Package mock holds what a `mock:` step says: which requests it means, and
// what answers them. It knows nothing of a browser.
package mock

import "embed"

// Source is the code that reads routes and HAR files, for exported tests. It needs only the standard library.
//
//go:embed route.go harfile.go
var Source embed.FS

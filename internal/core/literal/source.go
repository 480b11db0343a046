package literal

import "embed"

// TimeSource is the code of Moment and Span, for exported tests. It needs only the standard library.
//
//go:embed time.go
var TimeSource embed.FS

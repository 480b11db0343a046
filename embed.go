// Package openqa holds the source of the runtime, which the command line
// writes into projects. Tests import the runtime package, not this one.
package openqa

import "embed"

// Source is the runtime and the five groups that test binaries are built from,
// without their tests. A pattern cannot leave files out, so each folder has
// two, which between them take every Go file whose name does not end in "st".
//
//go:embed LICENSE
//go:embed runtime/*[^t].go runtime/*/*[^t].go runtime/tool/tooltest/tooltest.go
//go:embed internal/core/*/*[^t].go internal/core/*/*[^s]t.go
//go:embed internal/english/*/*[^t].go internal/english/*/*[^s]t.go
//go:embed internal/page/*/*[^t].go internal/page/*/*[^s]t.go internal/page/*/*.js internal/page/*/js/*.js
//go:embed internal/model/*/*[^t].go internal/model/*/*[^s]t.go
//go:embed internal/run/*/*[^t].go internal/run/*/*[^s]t.go internal/run/*/*.js internal/run/*/js
var Source embed.FS

// Package version says which build of openqa is running.
package version

import "runtime/debug"

// release is set by the linker in a release build.
var release string

// String returns the release, else the version that go derived from the
// checkout, else "devel".
func String() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

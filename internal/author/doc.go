// Package author is the group that writes tests: it explores an app, and saves
// the specs that it has verified.
//
// Only the command line links it. It imports any group but report, app and
// testkit.
package author

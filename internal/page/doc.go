// Package page is the group that touches the browser: browser starts and pools
// it, and executor runs a Plan on it and alone decides whether a check holds.
//
// It is part of every test binary, and imports only core.
package page

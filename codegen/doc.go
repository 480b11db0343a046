// Package codegen turns a parsed spec into a Go test file, and describes the
// files of a project in a manifest. It writes nothing and needs no browser.
package codegen

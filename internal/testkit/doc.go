// Package testkit is the group of helpers for our own tests: a shared browser,
// scripted models, a mail server, free ports and schema checks.
//
// Only tests and bench import it.
package testkit

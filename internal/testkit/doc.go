// Package testkit is the group of helpers for our own tests: a shared browser,
// scripted models and schema checks.
//
// Only tests and bench import it.
package testkit

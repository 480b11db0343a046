// Package app is the group of front ends: the command line, the dashboard, and
// launch, through which both start a run.
//
// It imports any group but testkit.
package app

// Package report is the group that says what happened: reports, the likely
// cause of a failure, and the history of runs.
//
// Only the command line links it. It imports core, model and run.
package report

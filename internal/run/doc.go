// Package run is the group that holds a test's life: suite schedules tests,
// session gets each step a Plan from a recording, the grammar or the agent,
// healer finds lost elements, and runlog writes down what happened.
//
// It is part of every test binary. It imports core, english, page, model and
// runtime/tool.
package run

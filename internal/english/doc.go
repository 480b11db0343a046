// Package english is the group that knows what words mean: the lexicon, the
// grammar that turns a step into a Plan, and the rules that hold a model's Plan
// to the step's words. It never sees a page.
//
// It is part of every test binary, and imports only core.
package english

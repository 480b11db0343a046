// Package core is the group of nouns that every other group shares: the Plan,
// faults, results, settings, secrets, and how texts and files are read.
//
// It is part of every test binary, and imports no other group.
package core

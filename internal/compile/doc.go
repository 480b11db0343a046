// Package compile is the group that turns specs into Go: it finds and loads
// them, keeps the generated code and its module current, and scaffolds and
// exports projects.
//
// Only the command line links it. It imports the groups of a test binary,
// yamlspec, codegen and templates.
package compile

// Package templates holds the files that `openqa init` writes.
package templates

import "embed"

// FS holds text/template files whose delimiters are [[ and ]]. Those in
// project are for every project, and those in yaml, gherkin and godog for one
// written in that format; github holds the workflow, and agents the skill.
//
//go:embed project yaml gherkin godog github agents
var FS embed.FS

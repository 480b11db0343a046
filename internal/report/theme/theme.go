// Package theme holds the look that openqa's pages share.
package theme

import _ "embed"

// Tokens is a style sheet of custom properties: colours for light and dark,
// type and shapes. A data-theme attribute on the root overrides the system's choice.
//
//go:embed tokens.css
var Tokens string

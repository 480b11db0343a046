// Package model is the group that asks a model: provider runs one as a child
// process, and toolserver serves it tools over MCP. No vendor's SDK is here.
//
// It is part of every test binary, and imports only core.
package model

// Package datafile reads the rows of a test from a CSV, JSON or YAML file.
// Each comes out as a YAML list of mappings with positions, as if it had been
// written in the spec.
package datafile

import (
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/core/yamldoc"
)

// Extensions end the names of data files.
var Extensions = []string{".csv", ".tsv", ".json", ".jsonl", ".yaml", ".yml"}

// Is reports whether a file of this name can hold rows.
func Is(name string) bool { return slices.Contains(Extensions, extension(name)) }

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// Parse reads src. The Root of the result holds the rows, and is nil if the
// file has none or cannot be read.
func Parse(name string, src []byte) *yamldoc.Doc {
	var d *yamldoc.Doc
	switch extension(name) {
	case ".csv", ".tsv":
		d = parseWith(readCSV, name, src)
	case ".json", ".jsonl":
		d = parseWith(readJSON, name, src)
	default:
		d = yamldoc.Parse(name, src)
	}
	d.Root = unwrapped(d.Root)
	return d
}

func parseWith(read func(*source.File) *yaml.Node, name string, src []byte) *yamldoc.Doc {
	d := &yamldoc.Doc{File: source.NewFile(name, src)}
	if strings.HasPrefix(d.Text, "```") {
		d.Errorf(d.At(1, 1), source.FenceMessage)
	} else {
		d.Root = read(d.File)
	}
	return d
}

// unwrapped returns the list in a file such as {people: [{...}, {...}]}, or else n.
func unwrapped(n *yaml.Node) *yaml.Node {
	if !yamldoc.Is(n, yaml.MappingNode) || len(n.Content) != 2 {
		return n
	}
	list := yamldoc.Resolve(n.Content[1])
	if list.Kind == yaml.SequenceNode && (len(list.Content) == 0 || yamldoc.Is(list.Content[0], yaml.MappingNode)) {
		return list
	}
	return n
}

// text returns a scalar that no rule of YAML's own spelling applies to.
func text(value string, at source.Pos) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Style: yaml.DoubleQuotedStyle, Value: value, Line: at.Line, Column: at.Column}
}

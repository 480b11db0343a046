// Package yamldoc reads YAML that people write by hand. It keeps positions and
// the spelling of scalars, explains the usual slips, and goes on after an
// error so that one run reports them all.
//
// Methods that take a node record what is wrong with it and return a zero
// value. They follow aliases, and take nil and an empty value as absent.
package yamldoc

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/source"
)

// The limits of a document, once its aliases are expanded.
const (
	MaxDepth = 100
	MaxNodes = 2_000_000
	MaxText  = 4 * source.MaxSize
)

// A Doc is a YAML file.
type Doc struct {
	*source.File
	Root *yaml.Node // nil if the file is empty or cannot be read

	hasComments   bool
	guessedIndent bool // mend put spaces for a tab, whose width it cannot know
}

// Parse reads src. The items of a list under one of stepLists are sentences,
// in which a colon is text.
func Parse(name string, src []byte, stepLists ...string) *Doc {
	d := &Doc{File: source.NewFile(name, src)}
	d.hasComments = strings.Contains(d.Text, "#")
	docs, err := decode(d.Text)
	if err != nil {
		mended := d.mend(stepLists)
		if docs, err = decode(strings.Join(mended, "\n")); err != nil {
			d.syntaxError(mended, err)
			return d
		}
	}
	if len(docs) > 1 {
		d.Errorf(d.Pos(docs[1]), "a second YAML document starts here: remove the --- above it, or move it to a file of its own")
	}
	if len(docs) > 0 {
		if _, ok := d.measure(docs[0], 1, map[*yaml.Node]extent{}); ok {
			d.Root = docs[0]
		}
	}
	return d
}

// decode returns the documents of text that are not empty, two at most.
func decode(text string) ([]*yaml.Node, error) {
	var docs []*yaml.Node
	for dec := yaml.NewDecoder(strings.NewReader(text)); len(docs) < 2; {
		var doc yaml.Node
		if err := dec.Decode(&doc); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if len(doc.Content) > 0 && !Absent(doc.Content[0]) {
			docs = append(docs, doc.Content[0])
		}
	}
	return docs, nil
}

// An extent is the size of a node with its aliases expanded.
type extent struct{ nodes, text, depth int }

// measure returns the extent of n, or reports the limit that it passes.
// anchors holds the extents of the anchored nodes that are complete.
func (d *Doc) measure(n *yaml.Node, depth int, anchors map[*yaml.Node]extent) (extent, bool) {
	size := extent{nodes: 1, text: len(n.Value), depth: 1}
	if n.Kind == yaml.AliasNode {
		var complete bool
		if size, complete = anchors[n.Alias]; !complete {
			d.Errorf(d.Pos(n), "the alias *%s is inside the value that it stands for", n.Value)
			return size, false
		}
	}
	if depth+size.depth-1 > MaxDepth {
		d.Errorf(d.Pos(n), "%s", tooDeep)
		return size, false
	}
	for _, child := range n.Content {
		inner, ok := d.measure(child, depth+1, anchors)
		if !ok {
			return size, false
		}
		size = extent{size.nodes + inner.nodes, size.text + inner.text, max(size.depth, inner.depth+1)}
		if size.nodes > MaxNodes || size.text > MaxText {
			d.Errorf(d.Pos(child), "with its aliases expanded, the file passes the limit of %d values or %d MiB", MaxNodes, MaxText>>20)
			return size, false
		}
	}
	if n.Anchor != "" {
		anchors[n] = size
	}
	return size, true
}

var tooDeep = fmt.Sprintf("values are nested deeper than the limit of %d levels", MaxDepth)

// Pos returns where n starts.
func (d *Doc) Pos(n *yaml.Node) source.Pos { return d.At(n.Line, n.Column) }

// Resolve returns the node that n stands for.
func Resolve(n *yaml.Node) *yaml.Node {
	if n != nil && n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// Absent reports whether n is missing, empty or null.
func Absent(n *yaml.Node) bool {
	n = Resolve(n)
	return n == nil || n.Kind == yaml.ScalarNode && n.Tag == "!!null"
}

// Is reports whether n is of the given kind.
func Is(n *yaml.Node, kind yaml.Kind) bool { return n != nil && Resolve(n).Kind == kind }

// Mismatch reports that n, the value of what, is not of the wanted form.
func (d *Doc) Mismatch(n *yaml.Node, what, want string) {
	if d.BarePlaceholder(n) {
		return
	}
	found := "a mapping"
	switch n := Resolve(n); n.Kind {
	case yaml.SequenceNode:
		found = "a list"
	case yaml.ScalarNode:
		found = fmt.Sprintf("%.40q", n.Value)
	}
	d.Errorf(d.Pos(n), "%s must be %s, not %s", what, want, found)
}

package datafile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/core/yamldoc"
)

// A jsonReader stands in for the YAML parser, which refuses some of JSON's escapes.
type jsonReader struct {
	*json.Decoder
	file *source.File

	pos    source.Pos
	offset int // of pos
}

// readJSON returns the value in f, or a list of them if it has one on each line.
func readJSON(f *source.File) *yaml.Node {
	r := &jsonReader{Decoder: json.NewDecoder(strings.NewReader(f.Text)), file: f, pos: f.At(1, 1)}
	r.UseNumber()
	list := &yaml.Node{Kind: yaml.SequenceNode, Line: 1, Column: 1}
	for strings.TrimSpace(f.Text[r.InputOffset():]) != "" {
		n, err := r.node(1)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			err = errors.New("it ends before all its brackets and quotes are closed")
		}
		if err != nil {
			f.Errorf(r.next(), "this is not JSON: %v", err)
			return nil
		}
		list.Content = append(list.Content, n)
	}
	if len(list.Content) == 1 {
		return list.Content[0]
	}
	return list
}

// next returns where the next token starts.
func (r *jsonReader) next() source.Pos {
	all := r.file.Text
	start := len(all) - len(strings.TrimLeft(all[r.InputOffset():], " \t\n,:"))
	passed := all[r.offset:start]
	if i := strings.LastIndexByte(passed, '\n'); i >= 0 {
		r.pos.Line, r.pos.Column, passed = r.pos.Line+strings.Count(passed, "\n"), 1, passed[i+1:]
	}
	r.pos.Column, r.offset = r.pos.Column+utf8.RuneCountInString(passed), start
	return r.pos
}

func (r *jsonReader) node(depth int) (*yaml.Node, error) {
	if depth > yamldoc.MaxDepth {
		return nil, fmt.Errorf("values are nested deeper than the limit of %d levels", yamldoc.MaxDepth)
	}
	at := r.next()
	token, err := r.Token()
	if err != nil {
		return nil, err
	}
	n := text(fmt.Sprint(token), at)
	switch token := token.(type) {
	case nil:
		n.Tag, n.Value = "!!null", ""
	case bool:
		n.Tag = "!!bool"
	case json.Number:
		n.Tag, n.Style = "!!float", 0
	case json.Delim:
		n = &yaml.Node{Kind: yaml.SequenceNode, Line: at.Line, Column: at.Column}
		if token == '{' {
			n.Kind = yaml.MappingNode
		}
		for r.More() {
			child, err := r.node(depth + 1)
			if err != nil {
				return nil, err
			}
			n.Content = append(n.Content, child)
		}
		_, err = r.Token()
	}
	return n, err
}

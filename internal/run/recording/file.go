package recording

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/plan"
)

// Version is the newest format of a lock file. One that holds no reading is
// written as version 1.
const Version = 2

const header = "# Recorded by openqa. Commit this file; `means` says in English what each step does.\n"

// A document is a lock file. One that was loaded is shared, and never changed.
type document struct {
	Version int                            `yaml:"version" json:"version"`
	Sources map[string]map[string][]record `yaml:"sources" json:"sources"` // by file name, then scope

	holdsData bool // the file has page data in fingerprints, which Sources leaves out
}

type record struct {
	Step        string       `yaml:"step" json:"step"`
	Occurrence  int          `yaml:"occurrence" json:"occurrence,omitempty"`
	Means       string       `yaml:"means" json:"means"`
	By          string       `yaml:"by" json:"by,omitempty"`
	Interpreted bool         `yaml:"interpreted" json:"interpreted,omitempty"`
	Healed      bool         `yaml:"healed" json:"healed,omitempty"`
	Reading     plan.Reading `yaml:"reading" json:"reading,omitempty"`
	Plan        plan.Plan    `yaml:"plan" json:"plan"`
}

func newRecord(k Key, e Entry) record {
	p := Stored(e.Plan)
	return record{k.Step, k.Occurrence, p.String(), e.By, e.Interpreted, e.Healed, e.Reading, p}
}

// Stored returns a copy of p as a lock file would give it back, with no page
// data in its fingerprints.
func Stored(p plan.Plan) plan.Plan {
	p = p.Clone()
	strip := func(t *plan.Target) {
		t.Quoted, t.Words = false, nil
		t.Fingerprint.MapText(plan.Mask)
		if t.Fingerprint != nil && len(t.Fingerprint.Box) == 0 {
			t.Fingerprint.Box = nil
		}
	}
	for i, op := range p {
		op.Target.Walk(strip)
		op.To.Walk(strip)
		p[i].Do = Stored(op.Do)
		if len(op.Values) == 0 {
			p[i].Values = nil
		}
	}
	return p
}

func (r record) entry() Entry { return Entry{r.Plan.Clone(), r.By, r.Interpreted, r.Healed, r.Reading} }

func (r record) empty() bool { return len(r.Plan) == 0 }

func (k Key) names(r record) bool { return r.Step == k.Step && r.Occurrence == k.Occurrence }

func index(records []record, k Key) int { return slices.IndexFunc(records, k.names) }

func compareKeys(a, b Key) int {
	return cmp.Or(cmp.Compare(a.Scope, b.Scope), cmp.Compare(a.Step, b.Step), cmp.Compare(a.Occurrence, b.Occurrence))
}

func newDocument() *document {
	return &document{Sources: map[string]map[string][]record{}}
}

func (d *document) version() int {
	for _, section := range d.Sources {
		for _, records := range section {
			if slices.ContainsFunc(records, func(r record) bool { return r.Reading != nil }) {
				return Version
			}
		}
	}
	return 1
}

// clone returns a copy on which set may be called.
func (d *document) clone() *document {
	c := newDocument()
	for name, section := range d.Sources {
		c.Sources[name] = maps.Clone(section)
	}
	return c
}

func (d *document) set(source, scope string, records []record) {
	if len(records) == 0 {
		delete(d.Sources[source], scope)
		if len(d.Sources[source]) == 0 {
			delete(d.Sources, source)
		}
		return
	}
	if d.Sources[source] == nil {
		d.Sources[source] = map[string][]record{}
	}
	d.Sources[source][scope] = records
}

// parsed holds a *snapshot for each path, so that a file is parsed again only
// when it has changed.
var parsed sync.Map

type snapshot struct {
	info fs.FileInfo // nil when the file was just written
	data []byte
	doc  func() (*document, error)
}

// load returns a file's document, which is empty if there is no such file.
func load(file string) (*document, error) {
	if v, ok := parsed.Load(file); ok {
		was := v.(*snapshot)
		now, err := os.Stat(file)
		if err == nil && was.info != nil && os.SameFile(was.info, now) &&
			was.info.Size() == now.Size() && was.info.ModTime().Equal(now.ModTime()) {
			return was.doc()
		}
	}
	return reload(file)
}

// reload is load for writers: it trusts only the file's bytes.
func reload(file string) (*document, error) {
	info, _ := os.Stat(file) // before the read, so that a change between the two is seen next time
	data, err := atomicfile.Read(file)
	if errors.Is(err, fs.ErrNotExist) {
		return newDocument(), nil
	} else if err != nil {
		return nil, fmt.Errorf("read the recordings: %w", err)
	}
	now := &snapshot{info, data, sync.OnceValues(func() (*document, error) { return decode(file, data) })}
	if v, ok := parsed.LoadOrStore(file, now); ok {
		if was := v.(*snapshot); bytes.Equal(was.data, data) {
			now = &snapshot{info, was.data, was.doc}
		}
		parsed.Store(file, now)
	}
	return now.doc()
}

// write replaces the file, which holds old, unless doc says the same. A file
// with nothing left in it is removed.
func write(file string, old, doc *document) error {
	switch {
	case !old.holdsData && reflect.DeepEqual(old.Sources, doc.Sources):
		return nil
	case len(doc.Sources) == 0:
		return os.Remove(file)
	}
	data, err := encode(doc)
	if err != nil {
		return fmt.Errorf("write %s: %w", file, err)
	}
	if err := atomicfile.Write(file, data, 0o644); err != nil {
		return err
	}
	parsed.Store(file, &snapshot{data: data, doc: func() (*document, error) { return doc, nil }})
	return nil
}

// discardIfDamaged is for files under StateDir, which nobody will mend.
func discardIfDamaged(file string) {
	if _, err := reload(file); err != nil {
		_ = os.Remove(file) // if it stays, the next read reports it
	}
}

var conflictMark = regexp.MustCompile(`(?m)^(<{7}|={7}|>{7})( |\r?$)`)

func decode(file string, data []byte) (*document, error) {
	if at := conflictMark.FindIndex(data); at != nil {
		return nil, fmt.Errorf("%s:%d: the recordings hold merge-conflict marks: resolve the conflict, "+
			"or take either side and run the tests again", file, 1+bytes.Count(data[:at[0]], []byte("\n")))
	}
	var read document
	dec := yaml.NewDecoder(bytes.NewReader(data))
	dec.KnownFields(true)
	err := dec.Decode(&read) // fills in the version even if other fields are unknown
	switch {
	case errors.Is(err, io.EOF):
		return newDocument(), nil
	case read.Version > Version:
		return nil, fmt.Errorf("%s: the recordings have format version %d, and this openqa reads up to %d: upgrade openqa",
			file, read.Version, Version)
	case err == nil && read.Version < 1:
		err = errors.New("it has no version")
	}
	doc := newDocument()
	for source, section := range read.Sources {
		for scope, records := range section {
			records = slices.DeleteFunc(records, record.empty)
			for i, r := range records {
				k := Key{Step: r.Step, Occurrence: r.Occurrence}
				if bad := validate(r.Plan); bad != nil {
					err = cmp.Or(err, fmt.Errorf("step %q of %q: %w", r.Step, scope, bad))
				} else {
					records[i] = newRecord(k, r.entry())
					doc.holdsData = doc.holdsData || holdsData(r.Plan)
				}
			}
			doc.set(source, scope, records)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: the recordings cannot be read: %w; restore the file, or delete it to record afresh", file, err)
	}
	return doc, nil
}

func holdsData(p plan.Plan) (found bool) {
	look := func(t *plan.Target) {
		found = found || t.Fingerprint != nil && !reflect.DeepEqual(*t.Fingerprint, t.Fingerprint.Masked())
	}
	for _, op := range p {
		op.Target.Walk(look)
		op.To.Walk(look)
	}
	return found
}

func validate(p plan.Plan) error {
	for _, op := range p {
		if err := op.Validate(); err != nil {
			return err
		}
	}
	return nil
}

// encode goes by way of JSON to choose each scalar's style: yaml.v3 writes
// some texts with line breaks in a form that it cannot read back.
func encode(doc *document) ([]byte, error) {
	data, err := json.Marshal(document{Version: doc.version(), Sources: doc.Sources})
	if err != nil {
		return nil, err
	}
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.UseNumber()
	root, err := nextNode(dec)
	if err != nil {
		return nil, err
	}
	out := bytes.NewBufferString(header)
	enc := yaml.NewEncoder(out)
	enc.SetIndent(2)
	err = errors.Join(enc.Encode(root), enc.Close())
	return out.Bytes(), err
}

func nextNode(dec *json.Decoder) (*yaml.Node, error) {
	token, err := dec.Token()
	if err != nil {
		return nil, err
	}
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: fmt.Sprint(token)}
	switch token := token.(type) {
	case string:
		node.Tag = "!!str"
		if token == "<<" || strings.ContainsFunc(token, func(r rune) bool { return !unicode.IsPrint(r) }) {
			node.Style = yaml.DoubleQuotedStyle
		}
	case json.Delim:
		node = &yaml.Node{Kind: yaml.SequenceNode}
		if token == '{' {
			node.Kind = yaml.MappingNode
		}
		for dec.More() {
			child, err := nextNode(dec)
			if err != nil {
				return nil, err
			}
			if n := len(node.Content); token == '{' && n%2 == 1 && isOneLine(node.Content[n-1].Value, child) {
				child.Style = yaml.FlowStyle
			}
			node.Content = append(node.Content, child)
		}
		_, err = dec.Token()
	}
	return node, err
}

func isOneLine(key string, value *yaml.Node) bool {
	return key == "was" && value.Kind == yaml.MappingNode || key == "values" && value.Kind == yaml.SequenceNode
}

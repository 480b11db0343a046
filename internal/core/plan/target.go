package plan

import "slices"

// A Target says how to find an element. Every field that is set must hold.
type Target struct {
	// Role is an ARIA role, or one of the looser kinds below. A role also
	// admits what a person takes for one: a link styled as a button, a list
	// item as a row.
	Role string `yaml:"role,omitempty" json:"role,omitempty"`

	// Name is what a person calls the element: its accessible name, label,
	// placeholder, text, title or test id. It matches a whole name, less its
	// decoration, or one whole piece: a row, item, card or section is named by
	// its heading or by a text in it.
	Name string `yaml:"name,omitempty" json:"name,omitempty"`

	// Exact has no effect. Lock files may hold it.
	Exact bool `yaml:"exact,omitempty" json:"exact,omitempty"`

	// Text is a part of the element's text or name, in whole words.
	Text string `yaml:"text,omitempty" json:"text,omitempty"`

	// Column is the header of the table column that the element lies in.
	Column string `yaml:"column,omitempty" json:"column,omitempty"`

	// State is one of States, or that with a leading "not ".
	State string `yaml:"state,omitempty" json:"state,omitempty"`

	TestID string `yaml:"testid,omitempty" json:"testid,omitempty"`
	CSS    string `yaml:"css,omitempty" json:"css,omitempty"`
	XPath  string `yaml:"xpath,omitempty" json:"xpath,omitempty"`

	// Nth picks among the matches in screen order: 1 is the first, -1 the last.
	Nth int `yaml:"nth,omitempty" json:"nth,omitempty"`

	// Highest and Lowest pick, before Nth does, the matches in which this part
	// shows the highest or the lowest number or date.
	Highest *Target `yaml:"highest,omitempty" json:"highest,omitempty"`
	Lowest  *Target `yaml:"lowest,omitempty" json:"lowest,omitempty"`

	// In is the element that holds this one. It must exist, even for an absence.
	In *Target `yaml:"in,omitempty" json:"in,omitempty"`

	// Near picks the match that belongs with another element ("next to", "for").
	Near *Target `yaml:"near,omitempty" json:"near,omitempty"`

	// Fingerprint is what the element was when the step was recorded.
	Fingerprint *Fingerprint `yaml:"was,omitempty,flow" json:"was,omitempty"`

	// Quoted says that the step spelled Name out in quotes, so that another
	// name in its place is a heal. It is not saved.
	Quoted bool `yaml:"-" json:"quoted,omitempty"`

	// Words is the target as the step words it, set on a recorded substitute.
	// It wins whenever it matches exactly. It is not saved.
	Words *Target `yaml:"-" json:"words,omitempty"`
}

// Kinds of element that people name and ARIA does not.
const (
	RoleField    = "field"    // anything that holds a value
	RoleDropdown = "dropdown" // a select, a combobox or a custom list of options
	RoleSection  = "section"  // a region, panel, group or fieldset, or what a heading heads
	RoleCard     = "card"     // an article, a list item or one of several like blocks
	RoleIcon     = "icon"     // a picture or a control without text
	RoleFrame    = "iframe"
)

// A Fingerprint describes an element well enough to know it again. Values
// that came from placeholders are held as placeholders; generated ids and
// classes, and the values of fields, are never held.
type Fingerprint struct {
	Tag         string `yaml:"tag,omitempty" json:"tag,omitempty"`
	Role        string `yaml:"role,omitempty" json:"role,omitempty"`
	Name        string `yaml:"name,omitempty" json:"name,omitempty"` // accessible name, or the label beside it
	Text        string `yaml:"text,omitempty" json:"text,omitempty"` // visible text, if it is not Name
	ID          string `yaml:"id,omitempty" json:"id,omitempty"`
	TestID      string `yaml:"testid,omitempty" json:"testid,omitempty"`
	Field       string `yaml:"field,omitempty" json:"field,omitempty"` // the name attribute
	Type        string `yaml:"type,omitempty" json:"type,omitempty"`
	Placeholder string `yaml:"placeholder,omitempty" json:"placeholder,omitempty"`
	Title       string `yaml:"title,omitempty" json:"title,omitempty"` // title or alt
	Href        string `yaml:"href,omitempty" json:"href,omitempty"`   // without the page's own origin
	Class       string `yaml:"class,omitempty" json:"class,omitempty"`
	Row         string `yaml:"row,omitempty" json:"row,omitempty"`       // what names the row, item or card around it
	Region      string `yaml:"region,omitempty" json:"region,omitempty"` // role and name of the dialog, form or landmark around it
	Nearby      string `yaml:"nearby,omitempty" json:"nearby,omitempty"` // text around it
	Path        string `yaml:"path,omitempty" json:"path,omitempty"`     // tags from the body down; evidence, never a locator
	Among       int    `yaml:"among,omitempty" json:"among,omitempty"`   // how many are like it, if only its place tells it from them
	Box         []int  `yaml:"box,omitempty" json:"box,omitempty"`       // x, y, width and height on the page
}

// Clone returns a copy of t that shares nothing with it. It accepts nil.
func (t *Target) Clone() *Target {
	if t == nil {
		return nil
	}
	c := *t
	c.In, c.Near, c.Words = t.In.Clone(), t.Near.Clone(), t.Words.Clone()
	c.Highest, c.Lowest = t.Highest.Clone(), t.Lowest.Clone()
	if t.Fingerprint != nil {
		f := *t.Fingerprint
		f.Box = slices.Clone(f.Box)
		c.Fingerprint = &f
	}
	return &c
}

// Walk calls visit for t and every target that it refers to. It accepts nil.
func (t *Target) Walk(visit func(*Target)) {
	if t == nil {
		return
	}
	visit(t)
	t.In.Walk(visit)
	t.Near.Walk(visit)
	t.Highest.Walk(visit)
	t.Lowest.Walk(visit)
	t.Words.Walk(visit)
}

// MapText replaces each text of f that a page supplied with change(text).
// It accepts nil.
func (f *Fingerprint) MapText(change func(string) string) {
	if f == nil {
		return
	}
	for _, s := range []*string{
		&f.Name, &f.Text, &f.ID, &f.TestID, &f.Field, &f.Placeholder, &f.Title, &f.Href, &f.Row, &f.Region, &f.Nearby,
	} {
		*s = change(*s)
	}
}

package healer

import (
	"cmp"
	"math"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/lexicon"
	"github.com/openqa-go/openqa/internal/core/plan"
)

// An element is a Fingerprint made ready to compare.
type element struct {
	plan.Fingerprint
	label      string // what a person calls it
	name, text phrase
	row        phrase // empty when the row holds nothing but the element
	regionRole string
	regionName phrase
	code       phrase // the words of its id, test id and name attribute
	kind       kind
	link       link
	classes    []string
	nearby     []string // in page order
	around     []string // the distinct words of nearby that are not its own
	path       []string
	landmarks  []string // the tags in path that say which part of the page it is in
}

func newElement(f plan.Fingerprint) *element {
	f = f.Masked() // as a recorded one is
	e := &element{Fingerprint: f, label: cmp.Or(f.Name, f.Text, f.Placeholder, f.Title), kind: kindOf(f), link: newLink(f.Href)}
	e.name, e.text, e.row = newPhrase(e.label), newPhrase(f.Text), newPhrase(counter.ReplaceAllString(f.Row, ""))
	if e.row.equal(e.name) && e.kind != toggle {
		e.row = phrase{}
	}
	role, name, _ := strings.Cut(f.Region, " ")
	e.regionRole, e.regionName = strings.TrimPrefix(role, "alert"), newPhrase(name)
	e.code = codePhrase(f.ID + " " + f.TestID + " " + f.Field)
	e.classes = distinct(strings.Fields(f.Class))
	e.nearby = splitWords(f.Nearby)
	e.around = without(distinct(e.nearby), e.name.words)
	e.path = strings.FieldsFunc(f.Path, func(r rune) bool { return r == '/' || r == '>' || r == ' ' })
	for _, step := range e.path {
		if tag, _, _ := strings.Cut(step, "["); landmarkTags[tag] {
			e.landmarks = append(e.landmarks, tag)
		}
	}
	e.landmarks = distinct(e.landmarks)
	return e
}

var counter = regexp.MustCompile(`\s*[(\[]\s*\d+\+?\s*[)\]]`)

var landmarkTags = lexicon.Words("header footer nav aside")

// markup returns the words by which an element without a name can be known.
func (e *element) markup() []string {
	return slices.Concat(e.name.terms, e.code.terms, codePhrase(e.Class).terms)
}

// context returns the words that only spell out what e acts on, if its name
// becomes now. A bare verb may take an object from the text around it.
func (e *element) context(now phrase) []string {
	words := slices.Concat(e.row.terms, e.regionName.terms)
	bareVerb := len(e.name.terms) == 1 && isVerb(e.name.terms[0]) && !lexicon.Risky(e.label)
	if bareVerb && len(now.terms) == 2 && !hasAny(now.words, lexicon.Links) {
		words = slices.Concat(words, slices.DeleteFunc(slices.Concat(e.around, e.code.terms), isValue))
	}
	return words
}

// A kind is a group of roles that can stand in for each other.
type kind int

const (
	plain kind = iota // no role: a span may be a button or a text
	pressable
	typable
	secret
	choosable
	toggle
	upload
	content
)

func kindOf(f plan.Fingerprint) kind {
	switch f.Type {
	case "password":
		return secret
	case "file":
		return upload
	}
	switch f.Role {
	case "", "generic", "none", "presentation", "img", "image", "listitem":
		return plain
	case "button", "link", "menuitem", "tab", "treeitem", "option":
		return pressable
	case "combobox", "listbox":
		if f.Tag == "input" {
			return typable
		}
		return choosable
	case "textbox", "searchbox", "spinbutton", "slider":
		return typable
	case "checkbox", "switch", "radio", "menuitemcheckbox", "menuitemradio":
		return toggle
	}
	return content
}

func (k kind) isControl() bool  { return k != plain && k != content }
func (k kind) holdsValue() bool { return k.isControl() && k != pressable }

func (k kind) admits(other kind) bool {
	return k == other || min(k, other) == plain && (max(k, other) == pressable || max(k, other) == content)
}

// A link is where an href leads. The zero value leads nowhere.
type link struct {
	page  string   // host and path, and a fragment that is a route
	words []string // of page
	query []string
}

// pageSuffix is what a server adds to a path without naming another page.
var pageSuffix = regexp.MustCompile(`(/index)?(\.(s?html?|php|aspx?|jsp))?/?$`)

func newLink(href string) link {
	u, err := url.Parse(href)
	if err != nil {
		return link{page: href}
	}
	if href == "" || u.Scheme == "javascript" || strings.HasSuffix(href, "#") {
		return link{}
	}
	l := link{page: strings.TrimPrefix(u.Host, "www.") + u.Opaque + pageSuffix.ReplaceAllString(u.Path, "") + "/" + u.Fragment}
	l.words = distinct(splitWords(l.page))
	for pair := range strings.SplitSeq(u.RawQuery, "&") {
		if pair != "" && !strings.HasPrefix(pair, "utm_") {
			l.query = append(l.query, pair)
		}
	}
	slices.Sort(l.query)
	return l
}

func (l link) equal(m link) bool {
	return l.page != "" && l.page == m.page && slices.Equal(l.query, m.query)
}

// holds reports whether inner lies in e.
func (e *element) holds(inner *element) bool {
	// A deep path may have lost its start, so only the ends are compared.
	above := false
	for end := len(inner.path) - 1; end > 0 && !above; end-- {
		n := min(end, len(e.path))
		above = n > 0 && (n == len(e.path) && n == end || n >= 4) && slices.Equal(e.path[len(e.path)-n:], inner.path[end-n:end])
	}
	if !above {
		return false
	}
	// A path may not tell siblings apart, so the boxes must agree.
	if len(e.Box) != 4 || len(inner.Box) != 4 {
		return true
	}
	x, y := inner.Box[0]+inner.Box[2]/2, inner.Box[1]+inner.Box[3]/2
	return e.Box[0] <= x && x <= e.Box[0]+e.Box[2] && e.Box[1] <= y && y <= e.Box[1]+e.Box[3]
}

// interchangeable reports whether acting on a does what acting on b does: one
// wraps the other, or they are like links to one place.
func interchangeable(a, b *element) bool {
	if a.name.equal(b.name) && a.link.equal(b.link) {
		return true
	}
	return (a.holds(b) || b.holds(a)) && (a.name.equal(b.name) || a.name.empty() || b.name.empty())
}

// compareBoxes returns 1 for the same position, column and size, and less the
// more they differ. A page grows and shrinks far more in height than in width.
func compareBoxes(a, b []int) (position, column, size float64) {
	if len(a) != 4 || len(b) != 4 {
		return 0, 0, 0
	}
	dx, dy := math.Abs(float64(a[0]-b[0]))/150, float64(a[1]-b[1])/(150+math.Abs(float64(a[1]))/2)
	ratio := func(x, y int) float64 { return float64(min(x, y)+1) / float64(max(x, y, 0)+1) }
	return math.Exp(-math.Hypot(dx, dy)), math.Exp(-3 * dx), ratio(a[2], b[2]) * ratio(a[3], b[3])
}

// pathOverlap is the share of two paths that is their longest common subsequence.
func pathOverlap(a, b []string) float64 {
	if len(a) == 0 || len(b) == 0 {
		return 0
	}
	row := make([]int, len(b)+1)
	for _, step := range a {
		diagonal := 0
		for j := range b {
			best := max(row[j], row[j+1])
			if step == b[j] {
				best = diagonal + 1
			}
			diagonal, row[j+1] = row[j+1], best
		}
	}
	return 2 * float64(row[len(b)]) / float64(len(a)+len(b))
}

// Package secret removes secrets from whatever is printed, saved or sent to
// a model. A secret is the value of a variable, a password that was typed, or
// a token that is known by its shape.
package secret

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// Hidden stands for a token, which has no name of its own.
const Hidden = "{{hidden}}"

// A kind says how a value came to be secret.
type kind int

const (
	credential kind = iota // a variable that is declared secret, or is named like one
	used                   // any other variable that a spec uses
	typed                  // into a password field
	learnt                 // a token that the app handed out
)

// A value is one secret.
type value struct {
	text, mark string
	kind       kind
	needles    []needle
}

// A Redactor replaces secrets with marks such as {{env.NAME}}. It is safe for
// concurrent use, and a nil one changes nothing.
type Redactor struct {
	*known
	spares func(value) bool // the values that this view leaves alone; may be nil
	public string           // a token that stands in this text is left alone
	exact  bool             // it hides only whole values, and nothing by its shape
}

// known is what a Redactor shares with its views.
type known struct {
	project *project // nil if the values were given outright

	mu     sync.Mutex
	values []value // replaced, never changed in place
}

// New returns a Redactor for some credentials, by variable name.
func New(credentials map[string]string) *Redactor {
	r := &Redactor{known: &known{}}
	for _, name := range slices.Sorted(maps.Keys(credentials)) {
		r.addVariable(name, credentials[name], credential)
	}
	return r
}

// Fork returns a Redactor that starts with r's secrets, and keeps to itself those that it learns.
func (r *Redactor) Fork() *Redactor {
	return &Redactor{known: &known{project: r.project, values: r.all()}}
}

func markOf(variable string) string { return "{{" + placeholder.EnvPrefix + variable + "}}" }

func (r *Redactor) addVariable(name, text string, k kind) {
	r.add(text, markOf(name), k)
	if u, err := url.Parse(text); err == nil {
		password, _ := u.User.Password()
		r.add(password, Hidden, learnt)
	}
}

func (r *Redactor) add(text, mark string, k kind) {
	if r == nil || strings.TrimSpace(text) == "" {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if slices.ContainsFunc(r.values, func(v value) bool { return v.text == text }) {
		return
	}
	if k == typed {
		mark = typedMark(r.values)
	}
	r.values = append(slices.Clip(r.values), value{text, mark, k, needlesOf(text, k)})
}

// typedMark returns the mark for one more typed password.
func typedMark(values []value) string {
	n := 1
	for _, v := range values {
		if v.kind == typed {
			n++
		}
	}
	if n == 1 {
		return "{{typed password}}"
	}
	return fmt.Sprintf("{{typed password %d}}", n)
}

// AddPassword makes a secret of what is typed into a password field, unless it is too short to tell from a label.
func (r *Redactor) AddPassword(text string) {
	if len(text) >= wordLength && !isSwitch(text) {
		r.add(text, "", typed)
	}
}

// AddToken makes a secret of a token that the app handed out, such as a session cookie.
func (r *Redactor) AddToken(text string) { r.add(text, Hidden, learnt) }

// Passwords returns the typed passwords that are no variable's value.
func (r *Redactor) Passwords() []string {
	var passwords []string
	for _, v := range r.all() {
		if v.kind == typed {
			passwords = append(passwords, v.text)
		}
	}
	return passwords
}

func (r *Redactor) all() []value {
	if r == nil {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.values
}

// hidden returns the values that this view hides.
func (r *Redactor) hidden() []value {
	if r == nil || r.spares == nil {
		return r.all()
	}
	return slices.DeleteFunc(slices.Clone(r.all()), r.spares)
}

func (r *Redactor) view(v Redactor) *Redactor {
	if r == nil {
		return nil
	}
	v.known = r.known
	return &v
}

// isSpeltOut reports whether step gives v away itself, or only happens to use the same word.
func (v value) isSpeltOut(step string) bool {
	return (v.kind != credential || isCommon(v.text)) && textmatch.Mentions(step, v.text)
}

// Except returns a view that leaves alone what step spells out, so that a
// model can read the step and find its words on the page.
func (r *Redactor) Except(step string) *Redactor {
	return r.view(Redactor{public: step, spares: func(v value) bool { return v.isSpeltOut(step) }})
}

// Replayable returns a view for texts that are saved and filled again, as a
// Plan's are. It leaves alone tokens, and a common word or number that may
// stand there by chance. A typed password's mark can be filled only by Retype.
func (r *Redactor) Replayable(step string) *Redactor {
	return r.view(Redactor{exact: true, spares: func(v value) bool {
		return v.kind == learnt || v.kind != credential && isCommon(v.text) || v.isSpeltOut(step)
	}})
}

// Credentials returns a view for what a page's own scripts are told of step. It
// hides credentials, but not the names by which steps find things.
func (r *Redactor) Credentials(step string) *Redactor {
	return r.view(Redactor{exact: true, spares: func(v value) bool { return v.kind != credential || v.isSpeltOut(step) }})
}

// IsOrdinary reports whether a variable is secret only because a spec uses it.
func (r *Redactor) IsOrdinary(name string) bool {
	return slices.ContainsFunc(r.all(), func(v value) bool { return v.kind == used && v.mark == markOf(name) })
}

// In reports whether text holds a whole secret whose value is known.
func (r *Redactor) In(text string) bool { return len(find(text, r.hidden(), false)) > 0 }

// Begins reports whether text could be a secret that is still being typed.
func (r *Redactor) Begins(text string) bool {
	return len(text) >= wordLength && slices.ContainsFunc(r.hidden(), func(v value) bool { return strings.HasPrefix(v.text, text) })
}

// A Span is the place of a secret in a text, in bytes.
type Span struct {
	Start, End int
	mark       string
}

// Spans returns the places of the secrets in text, in order and apart.
func (r *Redactor) Spans(text string) []Span {
	if r == nil {
		return nil
	}
	spans := find(text, r.hidden(), !r.exact)
	if !r.exact {
		spans = append(spans, findTokens(text, r.public)...)
	}
	slices.SortStableFunc(spans, func(a, b Span) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	var apart []Span
	for _, s := range spans {
		if n := len(apart); n > 0 && s.Start < apart[n-1].End {
			apart[n-1].End = max(apart[n-1].End, s.End)
		} else {
			apart = append(apart, s)
		}
	}
	return apart
}

// Text returns text with a mark for each secret, plain or encoded.
func (r *Redactor) Text(text string) string {
	spans := r.Spans(text)
	if len(spans) == 0 {
		return text
	}
	var out strings.Builder
	last := 0
	for _, s := range spans {
		out.WriteString(text[last:s.Start] + s.mark)
		last = s.End
	}
	return out.String() + text[last:]
}

// Retype returns text with the passwords that were typed in place of their marks.
func (r *Redactor) Retype(text string) string {
	for _, v := range r.all() {
		if v.kind == typed {
			text = strings.ReplaceAll(text, v.mark, placeholder.Escape(v.text))
		}
	}
	return text
}

// Head returns the first n bytes of text, or fewer where that would leave half of any secret.
func (r *Redactor) Head(text string, n int) string {
	for _, s := range r.view(Redactor{}).Spans(text) {
		if s.Start < n && n < s.End {
			return text[:s.Start]
		}
	}
	return text[:n]
}

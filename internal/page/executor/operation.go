package executor

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
)

// An operation is an Op with its placeholders filled, on its way through the
// executor.
type operation struct {
	plan.Op
	raw        plan.Op
	target, to *want
	acted      bool // the page has been touched, so it must not be tried again
	picture    []byte
}

// A want is a target to find.
type want struct {
	raw, filled *plan.Target
	found       *match
}

// wanted returns a want for a target that the executor made up itself.
func wanted(t plan.Target) *want { return &want{filled: &t} }

func (e *Executor) prepare(raw plan.Op) (*operation, error) {
	if err := raw.Validate(); err != nil {
		return nil, fault.New(fault.Invalid, "%v", err)
	}
	f := filler{values: e.step.Values}
	o := &operation{Op: raw.Clone(), raw: raw}
	switch {
	case raw.Match == plan.Regexp:
		f.fill(&o.Value, func(value, _ string) string { return regexp.QuoteMeta(value) })
	case raw.Kind.Is(plan.Addresses) && !raw.Kind.IsCheck():
		f.fill(&o.Value, EscapeInURL)
	default:
		f.fill(&o.Value, nil)
	}
	if raw.Kind.Is(plan.Routes) {
		f.fill(&o.Name, escapeInRoute)
	} else {
		f.fill(&o.Name, nil)
	}
	e.normalizeNumber(o)
	for i := range o.Values {
		f.fill(&o.Values[i], nil)
	}
	o.Target.Walk(f.target)
	o.To.Walk(f.target)
	if raw.Target != nil {
		o.target = &want{raw: raw.Target, filled: o.Target}
	}
	if raw.To != nil {
		o.to = &want{raw: raw.To, filled: o.To}
	}
	if f.err != nil {
		return nil, fault.New(fault.Invalid, "%v", f.err)
	}
	return o, refuseVacuous(o)
}

// A filler fills placeholders and keeps the first error.
type filler struct {
	values *placeholder.Values
	err    error
}

// fill fills *text, passing each value through escape so that it stays data.
func (f *filler) fill(text *string, escape func(value, before string) string) {
	filled, err := placeholder.Replace(*text, func(name, before string) (string, error) {
		value, err := f.values.Get(name)
		if escape != nil {
			value = escape(value, before)
		}
		return value, err
	})
	if *text = filled; f.err == nil {
		f.err = err
	}
}

func (f *filler) target(t *plan.Target) {
	for _, text := range []*string{&t.Name, &t.Text, &t.Column, &t.TestID} {
		raw := *text
		if f.fill(text, nil); f.err == nil && raw != "" && strings.TrimSpace(*text) == "" {
			f.err = fmt.Errorf("%q is empty, and so names no element: give it a value", raw)
		}
	}
	f.fill(&t.CSS, escapeInCSS)
	f.fill(&t.XPath, func(value, before string) string {
		open := regexp.MustCompile(`'[^']*'|"[^"]*"`).ReplaceAllString(before, "")
		if i := strings.IndexAny(open, `'"`); (i >= 0 && strings.Contains(value, open[i:i+1])) || (i < 0 && !plainWord.MatchString(value)) {
			f.err = fmt.Errorf("the value %q cannot stand in an XPath at that place: name the element in words instead", value)
		}
		return value
	})
	t.Fingerprint.MapText(func(text string) string {
		if filled, err := f.values.Fill(text); err == nil {
			return filled
		}
		return text
	})
}

var plainWord = regexp.MustCompile(`^[\w-]+$`)

func escapeInCSS(value, before string) string {
	if strings.HasSuffix(before, "(") && plainWord.MatchString(value) { // as in :nth-child({{n}})
		return value
	}
	var out strings.Builder
	for _, r := range value {
		if r >= 0x80 || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, `\%06x`, r)
		}
	}
	return out.String()
}

func escapeInRoute(value, before string) string {
	return EscapeInURL(value, before[strings.LastIndexByte(before, ' ')+1:])
}

// EscapeInURL makes value safe to stand in an address after the text before.
func EscapeInURL(value, before string) string {
	_, afterScheme, absolute := strings.Cut(before, "://")
	switch {
	case before == "" || absolute && !strings.ContainsAny(afterScheme, "/?#"):
		return value // it is the address, or its host
	case strings.Contains(before, "?"):
		return url.QueryEscape(value)
	case before == "/":
		value = strings.TrimLeft(value, "/") // "//" would start a host
	}
	return strings.ReplaceAll(url.PathEscape(value), "%2F", "/")
}

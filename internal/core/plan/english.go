package plan

import (
	"cmp"
	"strconv"
	"strings"
)

// String says in English what p does, for a person to confirm.
func (p Plan) String() string {
	parts := make([]string, len(p))
	for i, op := range p {
		parts[i] = op.String()
	}
	return strings.Join(parts, "; ")
}

// String says in English what op does or claims.
func (op Op) String() string {
	says := op.Kind.Definition().Says
	switch {
	case says == nil:
		return plainly(op)
	case op.Optional && op.Kind.IsCheck():
		return "go on only if " + says(op)
	case op.Optional:
		return says(op) + ", if it is there"
	}
	return says(op)
}

// comparisons holds each Match as a verb and as its negation.
var comparisons = map[Match][2]string{
	Equals:     {"is", "is not"},
	Contains:   {"contains", "does not contain"},
	Shows:      {"shows", "does not show"},
	StartsWith: {"starts with", "does not start with"},
	EndsWith:   {"ends with", "does not end with"},
	Regexp:     {"matches", "does not match"},
	Present:    {"is present", "is not present"},
	AtLeast:    {"is at least", "is less than"},
	AtMost:     {"is at most", "is more than"},
	MoreThan:   {"is more than", "is at most"},
	FewerThan:  {"is less than", "is at least"},
}

func (op Op) comparison(value string) string {
	verbs := comparisons[op.Match]
	return join(pick(op.Not, verbs[1], verbs[0]), pick(op.Match == Present, "", value))
}

// String names the element as a step would. It accepts nil.
func (t *Target) String() string {
	if t == nil {
		return "the page"
	}
	noun := cmp.Or(t.Role, pick(t.Name == "" || t.Nth != 0, "element", ""))
	s := join(pick(noun == "", "", "the"), Ordinal(t.Nth), t.State, pick(t.Name == "", "", quote(t.Name)), noun)
	for _, part := range [][2]string{
		{" with test id ", t.TestID}, {" matching ", t.CSS}, {" matching ", t.XPath},
		{" containing ", t.Text}, {" in the column ", t.Column},
	} {
		if part[1] != "" {
			s += part[0] + quote(part[1])
		}
	}
	s += t.Highest.after(" with the highest value of ") + t.Lowest.after(" with the lowest value of ")
	return s + t.Near.after(" next to ") + t.In.after(" in ")
}

// String names the element for a list of candidates.
func (f Fingerprint) String() string {
	s := cmp.Or(f.Role, f.Tag)
	if name := f.Label(); name != "" {
		s += " " + quote(name)
	} else if f.ID != "" {
		s += " #" + f.ID
	}
	if f.Row != "" && f.Row != cmp.Or(f.Name, f.Text) {
		return s + " in the row " + quote(f.Row)
	}
	return s + pick(f.Region == "", "", " in the "+f.Region)
}

// Label returns what a person calls the element, or "".
func (f Fingerprint) Label() string { return cmp.Or(f.Name, f.Text, f.Placeholder, f.Title) }

func (t *Target) or(otherwise string) string {
	if t == nil {
		return otherwise
	}
	return t.String()
}

func (t *Target) after(preposition string) string {
	if t == nil {
		return ""
	}
	return preposition + t.String()
}

// Ordinal words a Target's Nth, or returns "" for 0.
func Ordinal(n int) string {
	switch {
	case n == 0:
		return ""
	case n == -1:
		return "last"
	case n < 0:
		return Ordinal(-n) + " last"
	case n%10 >= 1 && n%10 <= 3 && n%100/10 != 1:
		return strconv.Itoa(n) + []string{"st", "nd", "rd"}[n%10-1]
	}
	return strconv.Itoa(n) + "th"
}

func quote(s string) string { return `"` + s + `"` }

func quoteAll(texts []string) string { return quote(strings.Join(texts, `", "`)) }

func pick(cond bool, yes, no string) string {
	if cond {
		return yes
	}
	return no
}

// join puts spaces between the words that are not empty.
func join(words ...string) string {
	var kept []string
	for _, w := range words {
		if w != "" {
			kept = append(kept, w)
		}
	}
	return strings.Join(kept, " ")
}

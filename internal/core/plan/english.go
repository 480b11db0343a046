package plan

import (
	"cmp"
	"fmt"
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
	switch {
	case op.Kind.IsCheck() && op.Optional:
		return "go on only if " + op.claim()
	case op.Kind.IsCheck():
		return op.claim()
	case op.Optional:
		return op.action() + ", if it is there"
	}
	return op.action()
}

func (op Op) action() string {
	verb := strings.ReplaceAll(string(op.Kind), "_", " ")
	switch op.Kind {
	case Navigate:
		return "go to " + op.Value
	case Back, Forward:
		return "go " + verb
	case Fill:
		return fmt.Sprintf("fill %s with %s", op.Target.or("the focused field"), quote(op.Value))
	case Type:
		return "type " + quote(op.Value) + op.Target.after(" into ")
	case Select:
		return "select " + quoteAll(op.Values) + op.Target.after(" in ")
	case Press:
		return "press " + op.Value + op.Target.after(" on ")
	case Drag:
		return fmt.Sprintf("drag %s onto %s", op.Target, op.To)
	case Upload:
		return "upload " + quoteAll(op.Values) + op.Target.after(" to ")
	case Remember:
		return fmt.Sprintf("remember %s as {{%s}}", op.Target.or("the URL"), op.Name)
	case Settle:
		return "wait for the page to settle"
	case Tick:
		verb = pick(op.Not, "untick", "tick")
	}
	return join(verb, op.Target.or(""), op.Name, op.Value, strings.Join(op.Values, "+"))
}

func (op Op) claim() string {
	is := pick(op.Not, "is not", "is")
	switch op.Kind {
	case CheckVisible:
		return join(op.Target.String(), is, "visible")
	case CheckState:
		return join(op.Target.String(), is, op.Name)
	case CheckOrder:
		return join(quoteAll(op.Values), pick(op.Not, "are not", "are"), "in this order") + op.Target.after(" in ")
	case CheckCount:
		return join("the number of matches for", op.Target.String(), op.comparison(op.Value))
	case CheckTabs:
		return join("the number of tabs", op.comparison(op.Value))
	}
	subject := map[Kind]string{
		CheckText:      op.Target.or("the page"),
		CheckValue:     "the value of " + op.Target.or("the field"),
		CheckAttribute: fmt.Sprintf("the attribute %s of %s", op.Name, op.Target),
		CheckStyle:     fmt.Sprintf("the style %s of %s", op.Name, op.Target),
		CheckURL:       "the URL",
		CheckTitle:     "the title",
		CheckDialog:    "the browser's dialog",
		CheckDownload:  "the download's " + cmp.Or(op.Name, "name"),
	}[op.Kind]
	return join(subject, op.comparison(quote(op.Value)))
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
	s := join(pick(noun == "", "", "the"), ordinal(t.Nth), t.State, pick(t.Name == "", "", quote(t.Name)), noun)
	for _, part := range [][2]string{
		{" with test id ", t.TestID}, {" matching ", t.CSS}, {" matching ", t.XPath},
		{" containing ", t.Text}, {" in the column ", t.Column},
	} {
		if part[1] != "" {
			s += part[0] + quote(part[1])
		}
	}
	return s + t.Near.after(" next to ") + t.In.after(" in ")
}

// String names the element for a list of candidates.
func (f Fingerprint) String() string {
	s := cmp.Or(f.Role, f.Tag)
	if name := cmp.Or(f.Name, f.Text, f.Placeholder, f.Title); name != "" {
		s += " " + quote(name)
	} else if f.ID != "" {
		s += " #" + f.ID
	}
	if f.Row != "" && f.Row != cmp.Or(f.Name, f.Text) {
		return s + " in the row " + quote(f.Row)
	}
	return s + pick(f.Region == "", "", " in the "+f.Region)
}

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

func ordinal(n int) string {
	switch {
	case n == 0:
		return ""
	case n == -1:
		return "last"
	case n < 0:
		return ordinal(-n) + " last"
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

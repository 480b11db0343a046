// Package secret removes secrets from whatever is printed, saved or sent to
// a model.
package secret

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"html"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/openqa-go/openqa/internal/core/placeholder"
)

// How a secret is searched for depends on its length, since a short one is
// also a part of many innocent words, labels and refs.
const (
	anywhereLength = 8 // from here on, wherever it stands
	wordLength     = 4 // from here on, as a whole word; below, only as a whole quoted text or value
)

// A Redactor replaces secrets with their placeholders. It is safe for
// concurrent use, and a nil one changes nothing.
type Redactor struct {
	values  map[string]bool
	marks   map[string]string // by form
	pattern *regexp.Regexp
}

// New returns a Redactor for the secrets, which are keyed by variable name.
func New(secrets map[string]string) *Redactor {
	r := &Redactor{values: map[string]bool{}, marks: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(secrets)) {
		value := secrets[name]
		if strings.TrimSpace(value) == "" {
			continue
		}
		r.values[value] = true
		for _, form := range forms(value) {
			if _, taken := r.marks[form]; !taken && form != "" {
				r.marks[form] = "{{" + placeholder.EnvPrefix + name + "}}"
			}
		}
	}
	if len(r.marks) == 0 {
		return nil
	}
	longestFirst := slices.SortedFunc(maps.Keys(r.marks), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	for i, form := range longestFirst {
		longestFirst[i] = regexp.QuoteMeta(form)
	}
	r.pattern = regexp.MustCompile(strings.Join(longestFirst, "|"))
	return r
}

// forms returns the spellings in which value may turn up.
func forms(value string) []string {
	value = strings.ToValidUTF8(value, "")
	all := []string{value}
	if len(value) < wordLength {
		return all
	}
	query := url.QueryEscape(value)
	component := strings.NewReplacer("+", "%20", "%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*").Replace(query)
	form := strings.NewReplacer("%2A", "*", "~", "%7E").Replace(query)
	address := strings.NewReplacer(" ", "%20", `"`, "%22", "'", "%27", "<", "%3C", ">", "%3E").Replace(value)
	markup := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(value)
	all = append(all, query, component, form, address, url.PathEscape(value), strings.ReplaceAll(query, "+", "%20"),
		html.EscapeString(value), markup, strings.ReplaceAll(markup, `"`, "&quot;"),
		strings.ReplaceAll(value, "'", "''"), strings.Join(strings.Fields(value), " "))
	for _, escape := range []func(string) string{strconv.Quote, strconv.QuoteToASCII, quoteJSON} {
		once := unwrap(escape(value))
		all = append(all, once, unwrap(escape(once)), strings.ReplaceAll(once, "/", `\/`))
	}
	// In base64, as in Basic auth, what precedes the value shifts its spelling.
	for _, encoding := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
		for shift := range 3 {
			encoded := encoding.EncodeToString(append(make([]byte, shift), value...))
			if certain := encoded[(shift*8+5)/6 : (shift+len(value))*8/6]; len(certain) >= wordLength+2 {
				all = append(all, certain)
			}
		}
	}
	return all
}

func quoteJSON(s string) string {
	quoted, _ := json.Marshal(s) // a string always marshals
	return string(quoted)
}

func unwrap(quoted string) string { return quoted[1 : len(quoted)-1] }

// Is reports whether text is exactly one of the secrets.
func (r *Redactor) Is(text string) bool { return r != nil && r.values[text] }

// In reports whether text holds a secret.
func (r *Redactor) In(text string) bool { return r.Text(text) != text }

// Values returns the secrets that are long enough to be told from other text.
func (r *Redactor) Values() []string {
	if r == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.values)), func(v string) bool { return len(v) < wordLength })
}

// Text returns text with each secret, plain or encoded, as {{env.NAME}}.
func (r *Redactor) Text(text string) string {
	if r == nil {
		return text
	}
	var out strings.Builder
	last := 0
	for _, at := range r.pattern.FindAllStringIndex(text, -1) {
		if found := text[at[0]:at[1]]; r.stands(found, text[:at[0]], text[at[1]:]) {
			out.WriteString(text[last:at[0]] + r.marks[found])
			last = at[1]
		}
	}
	if last == 0 {
		return text
	}
	return out.String() + text[last:]
}

// Bytes is Text for a file's content.
func (r *Redactor) Bytes(data []byte) []byte { return []byte(r.Text(string(data))) }

// stands reports whether found is the secret, not a chance part of other text.
func (r *Redactor) stands(found, before, after string) bool {
	switch {
	case len(found) >= anywhereLength || !r.values[found]:
		return true
	case strings.HasSuffix(before, "ref=") || strings.HasSuffix(before, "{{"+placeholder.EnvPrefix):
		return false
	case len(found) >= wordLength:
		escaped := len(before) >= 3 && before[len(before)-3] == '%' || len(before) >= 2 && before[len(before)-2] == '\\'
		return (escaped || before == "" || !isWord(before[len(before)-1])) && (after == "" || !isWord(after[0]))
	}
	return before == "" && after == "" || strings.HasSuffix(before, `"`) && strings.HasPrefix(after, `"`)
}

func isWord(c byte) bool {
	return c >= '0' && c <= '9' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'
}

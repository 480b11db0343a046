package export

import (
	"errors"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/prose"
)

// An escape wraps the Go expression of a placeholder's value, which follows the text before.
type escape func(expr, before string) string

// text returns a Go expression for a text with placeholders.
func (b *block) text(text string) string { return b.escaped(text, nil) }

func (b *block) escaped(text string, wrap escape) string {
	return concat(b.secrets.Text(text), func(name, before string) string {
		expr := b.value(name, b.step.Params)
		if wrap != nil {
			return wrap(expr, before)
		}
		return expr
	})
}

// required is text for a place where an empty value would match anything, or nothing.
func (b *block) required(text string) string {
	marks := placeholder.Find(text)
	rest, _ := placeholder.Replace(text, func(string, string) (string, error) { return "", nil })
	if strings.TrimSpace(rest) == "" && len(marks) > 0 && !slices.ContainsFunc(marks, b.neverEmpty) {
		return "page.filled(" + b.text(text) + ")"
	}
	return b.text(text)
}

func (b *block) neverEmpty(m placeholder.Mark) bool {
	if param, ok := b.step.Params[m.Name]; ok {
		return strings.TrimSpace(param) != "" && len(placeholder.Find(param)) == 0
	}
	if _, isCell := b.columns[m.Name]; isCell {
		return !b.sometimesEmpty[m.Name]
	}
	return m.Name == placeholder.Unique || strings.HasPrefix(m.Name, placeholder.EnvPrefix)
}

// value returns the Go expression of a placeholder.
func (b *block) value(name string, params map[string]string) string {
	if param, ok := params[name]; ok {
		return concat(b.secrets.Text(param), func(name, _ string) string { return b.value(name, nil) })
	}
	if variable, ok := strings.CutPrefix(name, placeholder.EnvPrefix); ok {
		return fmt.Sprintf("env(%s, %q)", b.t, variable)
	}
	if secret, ok := strings.CutPrefix(name, placeholder.TOTPPrefix); ok {
		return b.oneTimeCode(secret, params)
	}
	if field, ok := b.columns[name]; ok {
		if b.dated && b.expands[name] {
			b.lack(errors.New("an export works out no date in a row of data: write it in the step"))
		}
		return "row." + field
	}
	if name == placeholder.Unique {
		return "page.unique"
	}
	if expr, ok := b.derived(name, params); ok {
		return expr
	}
	b.wants[name] = true
	return fmt.Sprintf("page.value(%q)", name)
}

// concat returns a Go expression for text, with what expr gives for each placeholder.
func concat(text string, expr func(name, before string) string) string {
	var parts []string
	last := 0
	literal := func(end int) {
		if plain, _ := placeholder.Replace(text[last:end], nil); plain != "" {
			parts = append(parts, quote(plain))
		}
	}
	for _, m := range placeholder.Find(text) {
		literal(m.Start)
		parts, last = append(parts, expr(m.Name, text[:m.Start])), m.End
	}
	if literal(len(text)); parts == nil {
		return `""`
	}
	return strings.Join(parts, " + ")
}

func (b *block) texts(texts []string) string {
	exprs := make([]string, len(texts))
	for i, text := range texts {
		exprs[i] = b.required(text)
	}
	return strings.Join(exprs, ", ")
}

func call(name string) escape {
	return func(expr, _ string) string { return name + "(" + expr + ")" }
}

// inAddress is the escape for a value in a URL.
func inAddress(expr, before string) string {
	_, afterScheme, absolute := strings.Cut(before, "://")
	switch {
	case before == "" || absolute && !strings.ContainsAny(afterScheme, "/?#"):
		return expr
	case strings.Contains(before, "?"):
		return "url.QueryEscape(" + expr + ")"
	case before == "/":
		expr = "strings.TrimLeft(" + expr + `, "/")`
	}
	return "inPath(" + expr + ")"
}

func quote(text string) string {
	if strings.ContainsAny(text, `"\`) && strconv.CanBackquote(text) && prose.Printable(text) == text {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}

// comment returns text as a one-line comment.
func comment(text string) string {
	return "// " + strings.ReplaceAll(prose.Line(text, 300), "\ufeff", "")
}

// camel joins the ASCII words of text, each with a capital.
func camel(text string) string {
	var out strings.Builder
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		out.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return out.String()
}

// identifier returns an unexported Go name for text, which otherwise starts if text cannot.
func identifier(text, otherwise string) string {
	name := camel(text)
	if name != "" && token.IsIdentifier(strings.ToLower(name[:1])+name[1:]) {
		return strings.ToLower(name[:1]) + name[1:]
	}
	return otherwise + name
}

func duration(d time.Duration) string {
	if d%time.Second == 0 {
		return fmt.Sprintf("%d * time.Second", d/time.Second)
	}
	return fmt.Sprintf("%d * time.Millisecond", max(d.Milliseconds(), 1))
}

// stringMap returns a map literal of Go expressions.
func stringMap(exprs map[string]string) string {
	var entries []string
	for _, key := range slices.Sorted(maps.Keys(exprs)) {
		entries = append(entries, quote(key)+": "+exprs[key])
	}
	return "map[string]string{" + strings.Join(entries, ", ") + "}"
}

func stringList(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	return "[]string{" + strings.Join(quoted, ", ") + "}"
}

package settings

import (
	"regexp"
	"strings"

	"github.com/openqa-go/openqa/internal/core/source"
)

// An Entry is a variable's value, and the line that sets it.
type envEntry struct {
	Pos   source.Pos
	Value string
}

var (
	assignment = regexp.MustCompile(`^[\s\p{Zs}]*(?:(?i:export|set)\s+|(?i:\$env:))?([A-Za-z_][\w.-]*)[\s\p{Zs}]*(?:=|:(?:\s|$))(.*)$`)
	// bareName passes a variable on from the environment in Compose, so here it sets nothing.
	bareName     = regexp.MustCompile(`^(?:export\s+)?(?:[A-Z_][A-Z\d_]*|[a-z_]+)(?:\s+#.*)?$`)
	envReference = regexp.MustCompile(`\\\$\{|\$\{([A-Za-z_]\w*)(:-[^}]*)?\}`)
	comment      = regexp.MustCompile(`[ \t]#`)
	escapes      = strings.NewReplacer(`\n`, "\n", `\"`, `"`, `\\`, `\`, `\${`, `\${`, `\$`, `$`)
)

// parseDotenv reads the file name. ${NAME} is looked up in over, then earlier in the
// file, then in under. Of two lines that set a variable, the later wins.
//
// The usual libraries expand $word, which silently changes a password such as
// pa$word, and their errors quote the line, which shows it. Here only ${NAME}
// of a variable that exists is expanded, and a message never holds a value.
func parseDotenv(name string, src []byte, over, under map[string]string) (map[string]envEntry, source.Diagnostics) {
	p := dotenvParser{File: source.NewFile(name, src), over: over, under: under, entries: map[string]envEntry{}}
	p.Private = true
	for p.line = 1; p.line <= len(p.Lines()); p.line++ {
		text := strings.TrimSpace(p.Line(p.line))
		if text == "" || text[0] == '#' || bareName.MatchString(text) {
			continue
		}
		pos := p.At(p.line, 1)
		m := assignment.FindStringSubmatch(p.Line(p.line))
		if m == nil {
			p.Errorf(pos, "this line is not NAME=value: put a # before a comment, and quotes around a value of several lines")
		} else if value, ok := p.value(pos, m[1], m[2]); ok {
			p.entries[m[1]] = envEntry{pos, value}
		}
	}
	return p.entries, p.Diagnostics
}

type dotenvParser struct {
	*source.File
	line        int
	over, under map[string]string
	entries     map[string]envEntry
}

// value reads raw, which follows the = of the variable name.
func (p *dotenvParser) value(pos source.Pos, name, raw string) (string, bool) {
	text := strings.TrimSpace(raw)
	if text != "" && (text[0] == '"' || text[0] == '\'') {
		return p.quoted(pos, name, strings.TrimLeft(raw, " \t\u00a0"))
	}
	if at := comment.FindStringIndex(raw); at != nil {
		text = strings.TrimSpace(raw[:at[0]])
		if rest := raw[at[1]:]; rest != "" && rest[0] != ' ' && rest[0] != '#' {
			p.Warnf(pos, "the value of %s ends at a # that follows a space: put it in quotes if that is not a comment", name)
		}
	}
	if strings.HasPrefix(text, "“") || strings.HasPrefix(text, "‘") {
		p.Warnf(pos, "the curly quotes around the value of %s are part of it: use straight ones if they should not be", name)
	}
	return p.expand(pos, name, text), true
}

// quoted reads a value that opens with a quote, and may go on over more lines.
func (p *dotenvParser) quoted(pos source.Pos, name, text string) (string, bool) {
	mark := text[0]
	var value strings.Builder
	for line, rest := p.line, text[1:]; line <= len(p.Lines()); line, rest = line+1, p.Line(line+1) {
		end := closingQuote(rest, mark)
		if end < 0 {
			value.WriteString(rest + "\n")
			continue
		}
		if after := strings.TrimSpace(rest[end+1:]); after != "" && after[0] != '#' {
			break
		}
		p.line = line
		value.WriteString(rest[:end])
		if mark == '\'' {
			return value.String(), true
		}
		return p.expand(pos, name, escapes.Replace(value.String())), true
	}
	p.Errorf(pos, "the value of %s opens with a quote but does not end at the next one: close it, or put the other kind of quote around all of it", name)
	return "", false
}

func closingQuote(text string, mark byte) int {
	for i := 0; i < len(text); i++ {
		if text[i] == mark {
			return i
		}
		if text[i] == '\\' && mark == '"' {
			i++
		}
	}
	return -1
}

func (p *dotenvParser) expand(pos source.Pos, name, text string) string {
	size := len(text)
	return envReference.ReplaceAllStringFunc(text, func(ref string) string {
		m := envReference.FindStringSubmatch(ref)
		if m[1] == "" {
			return "${"
		}
		value, ok := p.lookup(m[1])
		switch fallback, has := strings.CutPrefix(m[2], ":-"); {
		case has && value == "":
			return fallback
		case !ok:
			p.Warnf(pos, "the value of %s refers to a variable that is not set, so that part stays text: use single quotes if it is meant to", name)
			return ref
		}
		if size += len(value); size > source.MaxSize {
			p.Errorf(pos, "the value of %s expands past the limit of %d MiB", name, source.MaxSize>>20)
			return ""
		}
		return value
	})
}

func (p *dotenvParser) lookup(name string) (string, bool) {
	if value, ok := p.over[name]; ok {
		return value, true
	}
	if e, ok := p.entries[name]; ok {
		return e.Value, true
	}
	value, ok := p.under[name]
	return value, ok
}

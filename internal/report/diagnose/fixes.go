package diagnose

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/prose"
)

// snippet returns a fix that can be pasted whole: its advice is a comment in
// the shell, YAML and Gherkin alike, and stays on one line whatever it quotes.
func snippet(advice string, lines ...string) string {
	return "# " + prose.Line(advice, 600) + "\n" + strings.Join(lines, "\n")
}

// rerun returns a fix that runs the test again with flags.
func (f *failure) rerun(advice string, flags ...string) string {
	if f.run.Request.URLMasked {
		advice = "The secret in --url has been taken out: put it back. " + advice
	}
	own := strings.Join(flags, " ")
	command := []string{f.command()}
	for _, given := range f.givenFlags() {
		if !strings.Contains(own, given) { // --frozen=false overrules --frozen
			command = append(command, given)
		}
	}
	return snippet(advice, strings.Join(append(command, flags...), " "))
}

// givenFlags returns the flags that run a test where and how it was run.
func (f *failure) givenFlags() (flags []string) {
	if url := f.run.Request.URL; url != "" {
		flags = append(flags, "--url "+shellWord(url))
	}
	for _, option := range f.run.Request.Options {
		flags = append(flags, "--"+option.Flag+"="+shellWord(option.Value))
	}
	if f.run.Frozen {
		flags = append(flags, "--frozen")
	}
	return flags
}

func (f *failure) watch(advice string) string { return f.rerun(advice, "--headed --pause-on-failure") }

// rewrite returns a fix that replaces the failing step with text.
func (f *failure) rewrite(condition, text string) string {
	text = prose.Line(text, 2000)
	if strings.HasSuffix(cmp.Or(f.step.File, f.test.File), ".feature") {
		return snippet(condition+", change the step at "+f.place()+", after its keyword, to:", text)
	}
	return snippet(condition+", change "+f.place()+" to:", "- "+yamlScalar(text))
}

// command returns the command line that runs the test alone.
func (f *failure) command() string {
	t, file := f.test, f.test.File
	if strings.HasPrefix(file, "-") {
		file = "./" + file
	}
	if t.Line > 0 && f.peers.onLine[specLine{t.File, t.Line}] == 1 {
		return "openqa run " + shellWord(fmt.Sprintf("%s:%d", file, t.Line))
	}
	// The rows of a test's data share its line. "." matches what cannot be typed.
	pattern := strings.NewReplacer("\n", `\n`, "\uFFFD", ".").Replace(prose.Printable(regexp.QuoteMeta(t.Name)))
	return "openqa run " + shellWord(cmp.Or(file, ".")) + " --grep " + shellWord("^"+pattern+"$")
}

var plainWord = regexp.MustCompile(`^[\w./:@%+=-]+$`)

// shellWord quotes text as one word for a POSIX shell.
func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(prose.Printable(text), "'", `'\''`) + "'"
}

// yamlScalar quotes one line of text if YAML would misread it.
func yamlScalar(text string) string {
	out, _ := yaml.Marshal(text) // a string always encodes
	return strings.TrimSuffix(string(out), "\n")
}

package executor

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTheLibraryKeepsEachGlobalThatItUses(t *testing.T) {
	used := regexp.MustCompile(`(?:new|instanceof) ([A-Z]\w+)|[^.\w]([A-Z]+[a-z]\w*|CSS|JSON)(?:\(|\.\w)`)
	for _, m := range used.FindAllStringSubmatch(library(), -1) {
		if name := m[1] + m[2]; !slices.Contains(strings.Split(globals, ", "), name) {
			t.Errorf("globals lacks %s", name)
		}
	}
}

func TestCompact(t *testing.T) {
	const code = "// A file.\n\n/**\n * A thing.\n */\nconst a = (/** @type {string} */ s) =>\n  /[é😀]/u.test(s); // http://x\n"
	const want = `const a = ( s) =>` + "\n" + `/[\u00e9\ud83d\ude00]/u.test(s); // http://x` + "\n"
	if got := compact(code); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

package executor

import "testing"

func TestCompact(t *testing.T) {
	const code = "// A file.\n\n/**\n * A thing.\n */\nconst a = (/** @type {string} */ s) =>\n  /[é😀]/u.test(s); // http://x\n"
	const want = `const a = ( s) =>` + "\n" + `/[\u00e9\ud83d\ude00]/u.test(s); // http://x` + "\n"
	if got := compact(code); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

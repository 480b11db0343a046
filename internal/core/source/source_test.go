package source

import "testing"

func TestHash(t *testing.T) {
	want := Hash([]byte("a: é\nb\n"))
	for _, same := range []string{"\ufeffa: é\r\nb\r\n", "a: é\rb\r", "\xfe\xff\x00a\x00:\x00 \x00\xe9\x00\n\x00b\x00\n"} {
		if Hash([]byte(same)) != want {
			t.Errorf("%q has another hash", same)
		}
	}
	if Hash([]byte("a: e\nb\n")) == want {
		t.Error("another text has the same hash")
	}
}

func TestCaretStandsBelowItsCharacter(t *testing.T) {
	d := Diagnostic{Pos: Pos{"a", 7, 5}, Message: "bad\x1b[0m", Source: "\t合計 x"}
	if got, want := d.String(), "a:7:5: bad\ufffd[0m\n    7 | →合計 x\n      |       ^"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestNearest(t *testing.T) {
	names := []string{"steps", "use", "url", "go", "beforeEach"}
	for word, want := range map[string]string{"stpes": "steps", "step": "steps", "uses": "use", "URL": "url", "before_each": "beforeEach", "x": "", "": "", "timeout": ""} {
		if got := Nearest(word, names); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}

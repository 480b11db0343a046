package prose

import "testing"

func TestWording(t *testing.T) {
	for _, c := range [][2]string{
		{Count(1, "test"), "1 test"},
		{Count(0, "test"), "0 tests"},
		{Duration(999), "999ms"},
		{Duration(1250), "1.2s"},
		{Duration(185_000), "3m 05s"},
		{Clip("ééé", 3), "ééé"},
		{Clip("éééé", 3), "éé…"},
		{Line(" a\n\tb ", 9), "a b"},
		{Printable("a\x1b[2J\r\n\tb\u202e\r\xff"), "a\uFFFD[2J\n\tb\uFFFD\uFFFD\uFFFD"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

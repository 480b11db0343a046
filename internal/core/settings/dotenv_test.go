package settings

import (
	"strings"
	"testing"
)

func TestDotenvValues(t *testing.T) {
	for src, want := range map[string]string{
		`A=pa$$word`:                  `pa$$word`,
		`A=pa$HOST`:                   `pa$HOST`,
		`A="$2a$10$HOST"`:             `$2a$10$HOST`,
		`A=pa#ss`:                     `pa#ss`,
		`A=#fff`:                      `#fff`,
		`A=a b # a comment`:           `a b`,
		`A="a # b" # a "comment"`:     `a # b`,
		`A= # to fill in`:             ``,
		`A=it's "so"`:                 `it's "so"`,
		`A=C:\new\dir`:                `C:\new\dir`,
		`A='${HOST}\n'`:               `${HOST}\n`,
		`A="a\nb \"c\" \d \$e"`:       "a\nb \"c\" \\d $e",
		`A=http://${HOST}/`:           `http://shell/`,
		`A=\${HOST}`:                  `${HOST}`,
		`A=${NONE:-x}${LOW}`:          `xlow`,
		"B=1\nA=${B}2":                `12`,
		"A=a=b==":                     `a=b==`,
		"A=1\nA=2":                    `2`,
		"  export A = 007 \t":         `007`,
		"A=1\nA\nexport B_2 # mine":   `1`,
		"set A=1":                     `1`,
		`$env:A = "1"`:                `1`,
		"A: 1":                        `1`,
		"\ufeffA=1\r\nB=2\r\n":        `1`,
		"\xff\xfeA\x00=\x00\xe9\x00":  `é`,
		"A=\"one\n\nB=two\"\n# after": "one\n\nB=two",
	} {
		entries, problems := parseDotenv(".env", []byte(src), map[string]string{"HOST": "shell"}, map[string]string{"HOST": "low", "LOW": "low"})
		if e, ok := entries["A"]; !ok || e.Value != want || len(problems) > 0 {
			t.Errorf("%q gave %q, want %q\n%v", src, e.Value, want, problems)
		}
	}
}

func TestProblemsNameTheLineButNotTheValue(t *testing.T) {
	for src, want := range map[string]string{
		"hunter2":              ".env:2:1: this line is not NAME=value",
		`A="hunter2`:           ".env:2:1: the value of A opens with a quote",
		`A='hunter2'x`:         ".env:2:1: the value of A opens with a quote",
		"A=\"hunter2\nB=\"x\"": ".env:2:1: the value of A opens with a quote",
		"A=x #hunter2":         ".env:2:1: warning: the value of A ends at a #",
		"A=${hunter2}":         ".env:2:1: warning: the value of A refers to a variable that is not set",
		"A=“hunter2”":          ".env:2:1: warning: the curly quotes",
		"A=hunter2\xe9":        ".env:2:10: byte 0xE9 is not UTF-8",
	} {
		_, problems := parseDotenv(".env", []byte("# first\n"+src), nil, nil)
		if got := problems.Error(); len(problems) != 1 || !strings.HasPrefix(got, want) || strings.Contains(got, "hunter2") {
			t.Errorf("%q gave:\n%s\nwant %s", src, got, want)
		}
	}
}

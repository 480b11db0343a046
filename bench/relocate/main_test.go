package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func link(text, href, xpath string) element {
	return element{Tag: "A", VisibleText: strings.Fields(text), Href: href, ID: href, XPath: xpath}
}

func TestScoring(t *testing.T) {
	help, blog, follow := link("Help", "/help", "/a[1]"), link("Blog", "/blog", "/a[2]"), link("Follow", "/f", "/a[3]")
	data, _ := json.Marshal([]site{{
		Site:       "plants",
		Candidates: []element{help, blog, link("Unfollow", "/f", "/a[3]"), link("Jobs", "/jobs", "/a[4]")},
		Cases: []problem{
			{Target: help, Answer: 0},   // right
			{Target: blog, Answer: 1},   // right
			{Target: follow, Answer: 2}, // first, but refused
			{Target: help, Answer: 3},   // wrong, and still found when the answer is gone
		},
	}})
	for content, want := range map[string]string{
		string(data):                 `{"top1":0.75,"right":0.5,"wrong":0.25,"falseHeal":0.25}`,
		`[]`:                         "holds no cases",
		`[{"cases":[{"answer":3}]}]`: "is not a candidate",
	} {
		file := filepath.Join(t.TempDir(), "cases.json")
		if err := os.WriteFile(file, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		code := run([]string{"-details", "-fit", "-misses", file}, &out, &out)
		if !strings.Contains(out.String(), want) || (code == 0) != (content == string(data)) {
			t.Errorf("exit code %d, want %s in\n%s", code, want, &out)
		}
	}
}

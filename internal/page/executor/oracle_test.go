package executor

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/testkit/browsertest"
)

// TestScriptReadsTextAsGoDoes runs textmatch's cases through the page script's copy of the rules.
func TestScriptReadsTextAsGoDoes(t *testing.T) {
	t.Parallel()
	data, err := os.ReadFile("../../core/textmatch/testdata/cases.json")
	words, readErr := scripts.ReadFile("js/words.js")
	patterns, jsonErr := json.Marshal(textmatch.Patterns())
	if err = errors.Join(err, readErr, jsonErr); err != nil {
		t.Fatal(err)
	}
	wrong, err := browsertest.Page(t).Evaluate(fmt.Sprintf(`() => { const PATTERNS = %s; %s
		const cases = %s.filter((c) => c.match === "shows" && !c.negated);
		return cases.length ? cases.filter((c) => mentions(c.text, c.part) !== c.want).map((c) => JSON.stringify(c)).join("\n") : "no cases";
	}`, patterns, words, data))
	if err != nil || wrong != "" {
		t.Errorf("%v; these cases differ:\n%s", err, wrong)
	}
}

var namedInSnapshot = regexp.MustCompile(`(?m)^\s*- '?(button|link|heading|textbox|searchbox|spinbutton|slider|combobox|listbox|checkbox|radio|switch|tab|menuitem|treeitem|option|img|dialog|navigation|region|group|table|columnheader) ("(?:[^"\\]|\\.)*").*?\[ref=(\w+)\]`)

// unlikePlaywright lists the visible elements that Playwright's role and name
// for them do not find, and says how many it tried.
func unlikePlaywright(t *testing.T, e *Executor) (unlike []string, tried int) {
	t.Helper()
	ctx := t.Context()
	snapshot, err := e.Snapshot(ctx)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range namedInSnapshot.FindAllStringSubmatch(snapshot, -1) {
		name, _ := strconv.Unquote(line[2])
		el, err := e.resolveRef(ctx, line[3])
		if err != nil {
			t.Fatal(err)
		}
		s, err := e.probe(ctx, query{Target: &plan.Target{Role: line[1], Name: name, Quoted: true}, Purpose: toCount})
		if err != nil {
			t.Fatal(err)
		}
		if tried++; !slices.Contains(s.IDs, el.id) {
			ours, _ := e.read(ctx, el, reading{})
			unlike = append(unlike, fmt.Sprintf("%s %q is to us %+v", line[1], name, ours.Was))
		}
	}
	return unlike, tried
}

func TestPlaywrightsRolesAndNamesFindTheirElements(t *testing.T) {
	t.Parallel()
	page := browsertest.Page(t)
	html, err := os.ReadFile("testdata/names.html")
	if err = errors.Join(err, page.SetContent(string(html))); err != nil {
		t.Fatal(err)
	}
	unlike, tried := unlikePlaywright(t, New(page, Options{}))
	if len(unlike) > 0 || tried < 30 {
		t.Errorf("of %d elements, these differ: %q", tried, unlike)
	}
}

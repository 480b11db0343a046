package executor_test

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/page/executor"
)

// ref returns the ref on the nth line of the snapshot that matches pattern.
func (s *site) ref(pattern string, n int) string {
	s.Helper()
	snapshot, err := s.Snapshot(s.Context())
	if err != nil {
		s.Fatal(err)
	}
	var refs []string
	for line := range strings.Lines(snapshot) {
		if m := regexp.MustCompile(`\[ref=(\w+)\]`).FindStringSubmatch(line); m != nil && regexp.MustCompile(pattern).MatchString(line) {
			refs = append(refs, m[1])
		}
	}
	if len(refs) <= n {
		s.Fatalf("no %s in\n%s", pattern, snapshot)
	}
	return refs[n]
}

func TestTargetsAreFitToSave(t *testing.T) {
	t.Parallel()
	s := open(t, plantTable+`<a href=/cart>Cart (3)</a><ul class=todos><li><input type=checkbox><label>Water</label><li><input type=checkbox><label>Prune</label></ul>
		<p class=count id=":r3:">2 left</p><button id=ember412 class="trash" style="width:20px;height:20px"></button><button style="width:20px;height:20px"></button>
		<button>Help</button><iframe title=Pay srcdoc="<button>Help</button>"></iframe>`, patient)
	click := plan.Op{Kind: plan.Click}
	for _, c := range []struct {
		step, line string
		n          int
		hints      executor.Hints
		want       string
	}{
		{"Open the cart", `link "Cart`, 0, executor.Hints{For: click}, `the "Cart" link`},
		{"Buy {{plant}}", `button "Add"`, 1, executor.Hints{For: click}, `the "Add" button in the "{{plant}}" row`},
		{"Buy the last plant", `button "Add"`, 2, executor.Hints{For: click, Positional: true}, `the "Add" button in the last row in the table`},
		{"Finish pruning", `checkbox`, 1, executor.Hints{For: plan.Op{Kind: plan.Tick}}, `the "Prune" checkbox in the "Prune" listitem`},
		{"Two are left", `2 left`, 0, executor.Hints{For: plan.Op{Kind: plan.CheckText, Value: "2 left"}}, `the paragraph`},
		{"Moss costs $4", `cell "\$4"`, 0, executor.Hints{For: plan.Op{Kind: plan.CheckText, Value: "$4"}}, `the cell in the column "Price" in the "Moss" row`},
		{"Throw it away", `button \[`, 0, executor.Hints{For: click}, `the element matching ".trash"`},
		{"Get help paying", `button "Help"`, 1, executor.Hints{For: click}, `the "Help" button in the "Pay" iframe`},
	} {
		s.Begin(executor.Step{Text: c.step, Values: s.values})
		got, err := s.TargetOf(t.Context(), s.ref(c.line, c.n), c.hints)
		if err != nil || got.String() != c.want {
			t.Errorf("%s: got %s, %v; want %s", c.step, got, err, c.want)
		} else if got.Fingerprint.ID != "" {
			t.Errorf("%s: kept the generated id %s", c.step, got.Fingerprint.ID)
		}
	}
	if _, err := s.TargetOf(t.Context(), "e999", executor.Hints{For: click}); !fault.Is(err, fault.TargetLost) {
		t.Errorf("an unknown ref gave %v", err)
	}
}

func TestReplayedTargetsMustFitTheirFingerprint(t *testing.T) {
	t.Parallel()
	s := open(t, `<button id=a onclick="say(1)">Unfollow</button><button onclick="say(2)">Remove list</button><a href=# id=c onclick="say(3)">Cart (4)</a>
		<ul><li>Moss <button id=d onclick="say(4)">Cut</button></ul><button onclick="say(5)">Save</button><button onclick="say(6)">Store</button>`, hasty)
	s.mustFail("op: click, target: {css: '#a', was: {role: button, name: Follow}}", fault.TargetLost)
	s.mustFail("op: click, target: {name: Remove, was: {role: button, name: Remove item}, }", fault.TargetLost)
	s.mustFail("op: click, target: {css: '#d', was: {role: button, name: Cut, row: Fern}}", fault.TargetLost)
	s.must("op: click, target: {css: '#c', was: {role: link, name: Cart}}")
	substitute := opOf(t, "op: click, target: {name: Store, was: {role: button, name: Store}}")
	substitute.Target.Words = &plan.Target{Name: "Save"}
	if _, err := s.Do(t.Context(), substitute); err != nil || s.said() != "[3][5]" {
		t.Errorf("the page said %s, %v", s.said(), err)
	}
}

func TestSecretsAreMasked(t *testing.T) {
	t.Parallel()
	s := open(t, `<table><tr><td>Login<td><input type=password placeholder=Pass></table><input aria-label=Key><a href=#>abc</a><p id=p></p>`, patient)
	shoot := func(password, key string) []byte {
		s.must("op: fill, target: {name: Pass}, value: '" + password + "'")
		s.must("op: fill, target: {name: Key}, value: '" + key + "'")
		image, err := s.Screenshot(t.Context(), false)
		if err != nil {
			t.Fatal(err)
		}
		return image
	}
	if !bytes.Equal(shoot("a-much-longer-one", "x{{env.TOKEN}}"), shoot("abc", "{{env.TOKEN}}")) {
		t.Error("the screenshot depends on the secrets")
	}
	snapshot, err := s.Snapshot(t.Context())
	if err != nil || strings.Contains(snapshot, token) || strings.Count(snapshot, "abc") != 1 || !strings.Contains(snapshot, `link "abc"`) {
		t.Errorf("got %v\n%s", err, snapshot)
	}
}

func TestAStillKeepsThePageAsItWas(t *testing.T) {
	t.Parallel()
	s := open(t, `<style>.off{display:none}</style><p id=p class=off>Saved</p><input aria-label=Q><button onclick="p.className=''">Go</button>`, patient)
	s.must("op: fill, target: {name: Q}, value: fern")
	still, err := s.CopyPage(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	s.must("op: click, target: {name: Go}")
	for op, want := range map[string]bool{"op: check_text, match: shows, value: Saved": false, "op: check_value, target: {name: Q}, value: fern": true} {
		if held, err := s.HeldIn(t.Context(), still, opOf(t, op)); held != want || err != nil {
			t.Errorf("%s: got %t, %v", op, held, err)
		}
	}
}

// Go could not find a secret that the library had cut within a character.
func TestALongNameIsNotCutWithinACharacter(t *testing.T) {
	t.Parallel()
	start := strings.Repeat("a", 119)
	s := open(t, `<button id=long>`+start+`🌿 leaf</button>`, patient)
	got, err := s.TargetOf(t.Context(), s.ref(`button "aaa`, 0), executor.Hints{For: plan.Op{Kind: plan.Click}})
	if err != nil || got.Fingerprint.Name != start {
		t.Errorf("got %+v, %v", got, err)
	}
}

package pagecases

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/page/executor"
	"github.com/openqa-go/openqa/internal/testkit/browsertest"
)

var seeds = flag.Int("seeds", 2, "how many pages to generate for each property")

// A subject is something on a page, and the checks that are true of it. NAME
// and DATA stand for words that each generated page draws anew, and {a|b} in a
// check for a wording and its negation.
type subject struct {
	markups []string
	other   *strings.Replacer // makes the checks false; nil changes DATA
	checks  []string
}

var (
	fields = []string{
		`<label>NAME <input value="DATA"></label>`,
		`<label for="NAME">NAME *</label><input id="NAME" value="DATA">`,
		`<label>NAME: <textarea>DATA</textarea></label>`,
		`<input aria-label="NAME" value="DATA">`,
	}
	buttons = []string{
		`<button type="button" class="on">NAME</button>`,
		`<button type="button" class="on"><svg width="8" height="8" aria-hidden="true"></svg> NAME</button>`,
		`<input type="button" class="on" value="NAME">`,
	}
	tables = []string{
		`<table><caption>Of NAME</caption><tr><th>Plant<th>Town<tr><td>NAME<td>DATA</table>`,
		`<table aria-label="Of NAME"><thead><tr><th>Plant<th>Town<tbody><tr><th scope="row"><a href="#">NAME</a><td><b>DATA</b></table>`,
		`<div role="grid" aria-label="Of NAME"><div role="row"><span role="columnheader">Plant</span> <span role="columnheader">Town</span></div>` +
			`<div role="row"><span role="gridcell">NAME</span> <span role="gridcell">DATA</span></div></div>`,
	}
	lists = []string{`<ul aria-label="NAME"><li>DATA<li>Loam</ul>`, `<ol aria-label="NAME"><li><span>DATA</span><li><span>Loam</span></ol>`}
)

var subjects = []subject{
	{markups: []string{`<p>DATA</p>`, `<h3>DATA</h3>`, `<div>Sent to <b>DATA</b> today</div>`}, checks: []string{
		`I {see|do not see} "DATA"`, `"DATA" {is|is not} visible`, `The page {contains|does not contain} "DATA"`,
		`I {should|should not} see the text "DATA"`, `Wait until "DATA" {appears|disappears}`,
	}},
	{markups: fields, checks: []string{
		`The "NAME" field {has|does not have} the value "DATA"`, `The "NAME" field {contains|does not contain} "DATA"`,
		`The "NAME" field {contains|does not contain} the text "DATA"`, `The value of "NAME" {is|is not} "DATA"`,
		`The "NAME" field {starts|does not start} with "DATA"`, `The "NAME" field {matches|does not match} /^DATA$/`,
	}},
	{markups: fields, other: strings.NewReplacer("DATA", ""), checks: []string{`The "NAME" field {is not|is} empty`}},
	{markups: fields, other: strings.NewReplacer("<input", "<input readonly", "<textarea", "<textarea readonly"), checks: []string{
		`The "NAME" field {is|is not} editable`, `The "NAME" field {is not|is} read-only`,
	}},
	{markups: buttons, other: strings.NewReplacer("NAME", "DATA"), checks: []string{
		`The "NAME" button {is|is not} visible`, `There is {a|no} "NAME" button`, `I {see|do not see} 1 "NAME" button`,
	}},
	{markups: buttons, other: strings.NewReplacer(`class="on"`, "disabled"), checks: []string{
		`The "NAME" button {is|is not} enabled`, `The "NAME" button {is not|is} disabled`, `The "NAME" button {has|does not have} the class "on"`,
	}},
	{
		markups: []string{`<label><input type="checkbox" checked> NAME</label>`, `<div role="checkbox" aria-checked="true" tabindex="0">NAME</div>`},
		other:   strings.NewReplacer(" checked", "", "true", "false"),
		checks:  []string{`The "NAME" checkbox {is|is not} checked`, `"NAME" {is not|is} unchecked`},
	},
	{
		markups: []string{`<button aria-expanded="true">NAME</button>`}, other: strings.NewReplacer("true", "false"),
		checks: []string{`The "NAME" button {is|is not} expanded`},
	},
	{markups: []string{`<label>NAME <select><option>Loam<option selected>DATA</select></label>`}, checks: []string{
		`Verify "DATA" {is|is not} selected in "NAME"`, `The "NAME" dropdown {has|does not have} the value "DATA"`,
	}},
	{markups: []string{`<a href="/care" lang="DATA">NAME</a>`}, checks: []string{
		`The "NAME" link {has|does not have} the attribute "lang" with value "DATA"`,
	}},
	{markups: []string{`<section><h2>NAME</h2><p>DATA</p></section>`, `<fieldset><legend>NAME</legend>DATA</fieldset>`}, checks: []string{
		`I {see|do not see} "DATA" in the "NAME" section`, `The "NAME" section {shows|does not show} "DATA"`,
	}},
	{markups: tables, checks: []string{
		`The "Town" column of the "NAME" row {is|is not} "DATA"`, `The "NAME" row {contains|does not contain} "DATA"`,
	}},
	{markups: lists, other: strings.NewReplacer("<li>", "<li>Peat<li>"), checks: []string{
		`The "NAME" list {has|does not have} 2 items`, `The "NAME" list has {at most|more than} 2 items`,
	}},
	{markups: lists, checks: []string{`The "NAME" list {contains|does not contain} "DATA"`}},
}

var (
	wrappers = []string{`<div>%s</div>`, `<div style="display:flex;gap:8px">%s</div>`, `<form><div><div>%s</div></div></form>`, `<div style="overflow:auto;max-height:40px">%s</div>`}
	hiders   = []string{
		`<div hidden>%s</div>`, `<div style="visibility:hidden">%s</div>`, `<div style="opacity:0">%s</div>`,
		`<div style="height:0;overflow:hidden">%s</div>`, `<details><summary>More</summary>%s</details>`,
		`<div style="position:fixed;top:0;right:0;width:300px;transform:translateX(100%%)">%s</div>`,
	}
	lookalikes = []string{"%s XL", "Confirm %s", "%s and more", "Not %s", "%ss"}
)

// A specimen is one subject as a generated page draws it.
type specimen struct {
	subject
	random     *rand.Rand
	name, data string
	markup     string
}

func (s specimen) pick(from []string) string { return from[s.random.IntN(len(from))] }

func (s specimen) spell(text, name, data string) string {
	return strings.NewReplacer("NAME", name, "DATA", data).Replace(text)
}

func (s specimen) right(name string) string { return s.spell(s.markup, name, s.data) }

func (s specimen) wrong(name string) string {
	if s.other == nil {
		return s.spell(s.markup, name, s.data+"x")
	}
	return s.spell(s.other.Replace(s.markup), name, s.data)
}

// hidden makes no checkbox transparent: that is one that shows under the pointer, and it has a state.
func (s specimen) hidden() string {
	for {
		if hider := s.pick(hiders); !strings.Contains(hider, "opacity") || !strings.Contains(s.markup, "checkbox") {
			return fmt.Sprintf(hider, s.right(s.name))
		}
	}
}

func (s specimen) named() bool { return strings.Contains(s.markup, "NAME") }

// Each change draws a specimen its own way, and says whether its checks hold then.
var changes = map[string]struct {
	draw  func(specimen) string
	holds bool
}{
	"as it is":   {func(s specimen) string { return s.right(s.name) }, true},
	"removed":    {func(specimen) string { return "" }, false},
	"hidden":     {specimen.hidden, false},
	"other data": {func(s specimen) string { return s.wrong(s.name) }, false},
	"beside a lookalike with other data": {func(s specimen) string {
		both := []string{s.right(s.name), s.wrong(fmt.Sprintf(s.pick(lookalikes), s.name))}
		first := s.random.IntN(2)
		return "<div>" + both[first] + "</div><div>" + both[1-first] + "</div>"
	}, true},
	"replaced by a lookalike with the same data": {func(s specimen) string {
		if !s.named() {
			return s.wrong(s.name)
		}
		return s.right(fmt.Sprintf(s.pick(lookalikes), s.name))
	}, false},
}

// word makes up a word that no other on the page is part of.
func word(random *rand.Rand) string {
	text := string("BDFGKLMPRTVZ"[random.IntN(12)])
	for range 3 {
		text += string("aeiou"[random.IntN(5)]) + string("bdfgklmprtvz"[random.IntN(12)])
	}
	return text
}

// TestChecksFollowThePage holds every wording to three properties: a check and
// its negation never both pass, a check fails once its element is removed,
// hidden or given other data, and a lookalike is never taken for the element.
func TestChecksFollowThePage(t *testing.T) {
	t.Parallel()
	for seed := range uint64(*seeds) {
		for name, change := range changes {
			t.Run(fmt.Sprint(seed, "/", name), func(t *testing.T) {
				t.Parallel()
				random := rand.New(rand.NewPCG(seed, 0))
				html, specimens := "<!doctype html><h1>Nursery</h1>", []specimen{}
				for _, i := range random.Perm(len(subjects)) {
					s := specimen{subject: subjects[i], random: random, name: word(random), data: word(random)}
					s.markup = s.pick(s.markups)
					html += fmt.Sprintf(s.pick(wrappers), change.draw(s))
					specimens = append(specimens, s)
				}
				patient, hasty := show(t, html, 20*time.Second), show(t, html, 50*time.Millisecond)
				for _, s := range specimens {
					for _, check := range s.checks {
						claim, denial := bothWordings(s.spell(check, s.name, s.data))
						if change.holds {
							if err := patient(claim); err != nil {
								t.Errorf("%s fails: %v", claim, err)
							}
							claim = denial
						}
						if hasty(claim) == nil {
							t.Errorf("FALSE PASS: %s", claim)
						}
					}
				}
				if t.Failed() {
					t.Log(html)
				}
			})
		}
	}
}

func bothWordings(check string) (claim, denial string) {
	before, rest, _ := strings.Cut(check, "{")
	choice, after, _ := strings.Cut(rest, "}")
	yes, no, _ := strings.Cut(choice, "|")
	return before + yes + after, before + no + after
}

// show opens html, and returns a function that runs a step on it.
func show(t *testing.T, html string, wait time.Duration) func(step string) error {
	e := executor.New(browsertest.Page(t), executor.Options{BaseURL: browsertest.Serve(t, map[string]string{"/": html}), Wait: wait})
	t.Cleanup(e.Close)
	run := func(step string) error {
		ops, ok := grammar.Parse(step, 0)
		if !ok {
			t.Errorf("the grammar does not take: %s", step)
			return fault.New(fault.Unresolved, "refused")
		}
		e.Begin(executor.Step{Text: step})
		for _, op := range ops {
			if _, err := e.Do(t.Context(), op); err != nil {
				return err
			}
		}
		return nil
	}
	if err := run("Go to /"); err != nil {
		t.Fatal(err)
	}
	return run
}

package executor_test

import (
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/core/fault"
)

const showcase = plantTable + `<nav><ul><li>Home<li>About</ul></nav><p>11 plants</p><p>Not paid</p><p>Refund -$7</p>
	<span id=basket-badge>13</span><dl><dt>Status<dd>Unpaid</dl><p>Total: <b>$9</b></p><p style="text-transform:uppercase">new</p>
	<p hidden>Gone</p><p style="opacity:0">Ghost</p><div style="height:0;overflow:hidden">Folded</div><p style="position:absolute;left:-9999px">Far</p>
	<p style="transform:scale(0)">Tiny</p><p style="content-visibility:hidden">Skipped</p><p style="clip-path:inset(100%)">Clipped</p><p style="color:transparent">Inkless</p>
	<a href=#>Cart <b>2</b></a><button>Save as draft</button><input aria-label=Find value=Palm><div role=listbox><p role=option>Palm</div>
	<details><summary>More</summary>Inside</details><label>Species <input value=Typed></label><label>Empty <input required></label>
	<select aria-label=Pot><option value=t>Tin<option>Clay</select><label><input type=checkbox checked>Wrap</label><button disabled class="not-active">Pay</button>
	<section><h2>Sold</h2><ul><li>Ivy<li>Rose</ul></section><ul aria-label=Wishes></ul><p id=red style="color:red">Late</p>
	<iframe srcdoc="Framed"></iframe><iframe hidden srcdoc="Unframed"></iframe><div id=host></div><script>host.attachShadow({mode:"open"}).innerHTML="Shadowed"</script>`

func TestChecksThatHold(t *testing.T) {
	t.Parallel()
	s := open(t, showcase, patient)
	for _, op := range []string{
		"op: check_text, match: shows, value: 11 plants", "op: check_text, match: shows, value: NEW", "op: check_text, match: shows, value: Framed",
		"op: check_text, match: shows, value: Shadowed", "op: check_text, match: shows, value: 'Total: $9'", "op: check_text, value: Not paid",
		"op: check_text, not: true, match: contains, value: Gone", "op: check_text, not: true, match: shows, value: 1 plant",
		"op: check_text, target: {name: basket badge}, value: '13'", "op: check_text, target: {name: Status}, value: Unpaid",
		"op: check_text, target: {name: Total}, value: $9", "op: check_text, target: {name: Sold}, match: shows, value: Ivy",
		"op: check_text, target: {role: iframe}, match: shows, value: Framed", "op: check_text, target: {name: Total}, match: more_than, value: '8'",
		"op: check_text, target: {role: cell, column: Price, in: {role: row, name: Fern}}, value: $4.50",
		"op: check_text, target: {column: Price, in: {role: row, name: Moss}}, value: $4",
		"op: check_visible, target: {name: Fern, in: {column: Plant}}", "op: check_visible, target: {name: Pay, role: button}",
		"op: check_visible, not: true, target: {role: dialog}", "op: check_visible, not: true, target: {name: Fern, in: {role: list, name: Wishes}}",
		"op: check_value, target: {name: Species}, value: Typed", "op: check_value, target: {name: Pot}, value: Tin", "op: check_value, target: {name: Pot}, value: t",
		"op: check_state, target: {name: Wrap}, name: checked", "op: check_state, target: {name: Pay}, name: disabled", "op: check_state, target: {name: Tin}, name: selected",
		"op: check_state, target: {name: Empty}, name: empty", "op: check_state, target: {name: Wishes}, name: empty", "op: check_state, target: {name: Empty}, name: required",
		"op: check_count, target: {role: row}, value: '3'", "op: check_count, target: {role: listitem}, value: '2'", "op: check_count, target: {role: row, text: Fern}, value: '2'",
		"op: check_count, target: {role: button, name: Add}, match: at_least, value: '3'", "op: check_count, target: {role: checkbox, state: not checked}, value: '0'",
		"op: check_visible, target: {name: '#red'}",
		"op: check_text, target: {name: cart badge}, value: '2'", "op: check_visible, target: {name: Ivy, in: {column: Sold}}", "op: check_visible, target: {name: Late, in: {css: '#red'}}",
		"op: check_order, values: [Fern food, Fern, Moss]", "op: check_style, target: {name: Late}, name: color, value: '#f00'",
		"op: check_attribute, target: {name: Pay}, name: disabled, match: present", "op: check_title, match: regexp, value: ^Pl", "op: check_url, value: /",
	} {
		if _, err := s.do(op); err != nil {
			t.Errorf("%s: %v", op, err)
		}
	}
}

func TestChecksThatMustNotPass(t *testing.T) {
	t.Parallel()
	s := open(t, showcase, hasty)
	s.must("op: focus, target: {name: Find}")
	for _, text := range []string{"1 plant", "paid", "$7", "$4.5", "Gone", "Ghost", "Folded", "Far", "Tiny", "Skipped", "Clipped", "Inkless", "Palm", "Inside", "Typed", "Clay", "Unframed"} {
		s.mustFail("op: check_text, match: shows, value: '"+text+"'", fault.CheckFailed)
	}
	for op, reason := range map[string]fault.Reason{
		"op: check_text, not: true, match: contains, value: FRAMED":                             fault.CheckFailed,
		"op: check_text, target: {name: basket badge}, match: shows, value: '3'":                fault.CheckFailed,
		"op: check_text, target: {name: Status}, not: true, match: contains, value: Unpaid":     fault.CheckFailed,
		"op: check_text, target: {name: Sold}, match: shows, value: Fern":                       fault.CheckFailed,
		"op: check_text, target: {role: row, name: Fern}, match: shows, value: $4":              fault.CheckFailed,
		"op: check_visible, target: {name: Typed}":                                              fault.CheckFailed,
		"op: check_visible, target: {name: Moss, in: {column: Price}}":                          fault.CheckFailed,
		"op: check_state, target: {name: Late}, name: disabled, not: true":                      fault.CheckFailed,
		"op: check_count, target: {role: listitem, in: {name: Wishes}}, value: '2'":             fault.CheckFailed,
		"op: check_order, values: [Fern, Fern food]":                                            fault.CheckFailed,
		"op: check_order, not: true, values: [Fern, Palm]":                                      fault.CheckFailed,
		"op: check_attribute, target: {name: Pay}, name: class, match: contains, value: active": fault.CheckFailed,
		"op: check_download, match: present":                                                    fault.CheckFailed,
		"op: check_dialog, match: present":                                                      fault.CheckFailed,
		"op: check_visible, not: true, target: {name: Fern, in: {role: dialog}}":                fault.TargetLost,
		"op: check_count, target: {role: row, in: {name: Orders}}, value: '0'":                  fault.TargetLost,
		"op: check_state, target: {name: Water}, name: disabled, not: true":                     fault.TargetLost,
		"op: check_text, target: {name: Basket total}, not: true, match: contains, value: Fern": fault.TargetLost,
		"op: check_text, match: contains, value: '{{none}}'":                                    fault.Invalid,
		"op: check_value, target: {name: Empty}, value: '{{none}}'":                             fault.Invalid,
		"op: check_text, match: regexp, value: '.*'":                                            fault.Invalid,
		"op: check_url, match: contains, value: /":                                              fault.Invalid,
		"op: check_count, target: {role: row}, match: at_least, value: '0'":                     fault.Invalid,
		"op: check_visible, target: {css: body}":                                                fault.Invalid,
		"op: check_visible, target: {}":                                                         fault.Invalid,
	} {
		s.mustFail(op, reason)
	}
	quoted := opOf(t, "op: check_visible, target: {name: Save, role: button}")
	quoted.Target.Quoted = true
	if _, err := s.Do(t.Context(), quoted); !fault.Is(err, fault.CheckFailed) {
		t.Errorf("a part of a button's name: got %v", err)
	}
	for address, reason := range map[string]fault.Reason{"/error": fault.BrokenPage, "about:blank": fault.CheckFailed} {
		s.must("op: navigate, value: '" + address + "'")
		s.mustFail("op: check_text, not: true, match: contains, value: Wilted", reason)
	}
}

// Each page shows the truth only some time after the click. The check must
// wait for it and then go on failing, where a hasty look would have passed.
func TestChecksDoNotOutrunThePage(t *testing.T) {
	const absent, stale = "op: check_text, not: true, match: contains, value: Wilted", "op: check_text, match: shows, value: Fern"
	for name, c := range map[string]struct{ onclick, op string }{
		"a request":            {"fetch('/slow').then(() => say('Wilted'))", absent},
		"a timer":              {"setTimeout(say, 700, 'Wilted')", absent},
		"a toast that goes":    {"t.textContent = 'Wilted'; setTimeout(() => t.remove(), 900)", absent},
		"the view before":      {"fetch('/slow').then(() => p.remove())", stale},
		"the page before":      {"setTimeout(() => (location = '/slow'), 100)", stale},
		"a list still to grow": {"l.innerHTML = '<li>a'; fetch('/slow').then(() => (l.innerHTML += '<li>b'))", "op: check_count, target: {role: listitem}, value: '1'"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := open(t, `<p id=p>Fern</p><p id=t role=alert></p><ul id=l></ul><button onclick="`+c.onclick+`">Go</button>`, patient/8)
			s.must("op: click, target: {name: Go}")
			s.mustFail(c.op, fault.CheckFailed)
		})
	}
}

// A page hears of a fade's end with the next frame, and a look may come before that.
func TestAFadeLastsUntilThePageHearsOfItsEnd(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]string{
		"a script's animation": "p.animate({opacity: [1, 0]}, 400)",
		"a transition":         "p.style.cssText = 'transition: max-height 400ms; max-height: 0'; look()",
		"keyframes":            "p.style.animation = 'out 400ms'; look()",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := open(t, `<style>@keyframes out { to { opacity: 0 } } p { max-height: 9em }</style><p id=p>Fern</p>`, patient)
			s.must("op: settle")
			got, err := s.Page().Evaluate(`async () => {
				const look = () => __openqa.call("unrest", "{}").includes('"reacting":true');
				` + start + `;
				p.getAnimations()[0].finish();
				const unheard = look();
				for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
				return unheard + " " + look();
			}`)
			if got != "true false" {
				t.Errorf("reacting before and after the frame: %v, %v", got, err)
			}
		})
	}
}

// A look may come before the first frame of the whole document.
func TestACountThatBeganWhileThePageArrivedGoesOn(t *testing.T) {
	t.Parallel()
	s := open(t, `<p id=n>0</p><script>
		(function count() { n.textContent = 0; requestAnimationFrame(count) })();
		document.addEventListener("DOMContentLoaded", () => say(__openqa.call("unrest", "{}").includes('"counting":true')))
	</script><script src=/slow></script>`, patient)
	s.must("op: check_text, match: contains, value: ']'")
	if got := s.said(); got != "[true]" {
		t.Errorf("counting: %s", got)
	}
}

func TestAToastThatIsGoneStillCounts(t *testing.T) {
	t.Parallel()
	s := open(t, `<p id=t role=status></p><button onclick="t.textContent='Saved'; requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(() => t.remove(), 100)))">Go</button>`, patient)
	s.must("op: click, target: {name: Go}")
	s.must("op: check_text, not: true, waits: true, match: contains, value: Saved")
	s.must("op: check_text, match: shows, value: Saved")
}

func TestAPageThatPollsStillSettles(t *testing.T) {
	t.Parallel()
	s := open(t, `<p id=c></p><script>(function tick() { c.textContent = Date.now(); setTimeout(tick, 20) })(); setInterval(() => fetch("/ping"), 300)</script>`, time.Hour)
	s.must("op: check_text, not: true, match: contains, value: Wilted") // which gets a minute
}

func TestProblems(t *testing.T) {
	t.Parallel()
	s := open(t, `<script>console.error("oops"); fetch("/error"); null.x</script>`, patient)
	s.must("op: settle")
	kinds := map[string]bool{}
	for _, p := range s.Problems() {
		kinds[p.Kind] = true
	}
	if len(kinds) != 3 || len(s.Problems()) != 0 {
		t.Errorf("got the kinds %v", kinds)
	}
}

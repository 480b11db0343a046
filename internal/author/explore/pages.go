package explore

import (
	"context"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/author/survey"
	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/lexicon"
)

const (
	maxRequired  = 6 // fields in one test
	maxControls  = 3
	maxPresses   = 6
	maxDownloads = 2
	maxLinkPages = 3
)

// navigationFlows opens each page by the link that led the crawl to it.
func (x *explorer) navigationFlows(context.Context) error {
	for _, p := range x.result.Pages {
		flow := Flow{Name: "Opens " + label(p.Page), Kind: Navigation, Priority: Medium, LoggedIn: p.LoggedIn, Noisy: kindsOf(p.problems)}
		if p.depth <= 1 {
			flow.Priority = High
		}
		isTaken := func(f Flow) bool { return f.Name == flow.Name }
		if name := heading(p.Page, nil); name != "" && slices.ContainsFunc(x.result.Flows, isTaken) {
			flow.Name = "Opens " + name
		}
		if slices.ContainsFunc(x.result.Flows, isTaken) {
			flow.Name += " at " + route(p.URL)
		}
		way, before := x.goTo(p.link.URL), (*survey.Page)(nil)
		if p.from != nil {
			before = p.from.Page
			if click := sequence(x.goTo(p.from.link.URL), x.clickLink(before, p.link)); len(click) > 0 {
				way, flow.Noisy = click, kindsOf(p.from.problems, p.problems)
			}
		} else if p.LoggedIn && placeKey(p.URL) == placeKey(x.landing) {
			continue // the login's own test checks it
		}
		// That an address which was typed in is the address proves nothing.
		if flow.Steps = sequence(way, x.checkArrival(p.Page, before)); len(flow.Steps) > 2 {
			x.add(flow)
		}
	}
	return nil
}

// formFlows checks the required fields of the forms that may not be sent.
func (x *explorer) formFlows(context.Context) error {
	var seen []string
	for _, p := range x.result.Pages {
		for _, form := range p.Forms {
			_, isSearch := form.Search()
			if _, _, isLogin := form.Login(); isLogin || isSearch {
				continue
			}
			var checks []Step
			for _, field := range form.Fields {
				if field.Required && field.Type != "radio" && len(checks) < maxRequired && isSoleField(p.Page, field) {
					checks = append(checks, incidental(say("Verify the %s field is required", x.fieldName(field)))...)
				}
			}
			if len(checks) == 0 || slices.Contains(seen, shape(form.Action)+checks[0].Text) {
				continue
			}
			seen = append(seen, shape(form.Action)+checks[0].Text)
			x.add(Flow{
				Name: "Requires the fields of " + label(p.Page), Kind: Forms, Priority: Medium, LoggedIn: p.LoggedIn,
				Steps: sequence(x.goTo(p.link.URL), checks), Noisy: kindsOf(p.problems),
			})
		}
	}
	return nil
}

func isSoleField(page *survey.Page, field survey.Field) bool {
	n := 0
	for _, form := range page.Forms {
		for _, other := range form.Fields {
			n += rank(other.Label == field.Label && (field.Label != "" || other.Name == field.Name))
		}
	}
	return n == 1
}

// controlFlows presses buttons outside forms, and keeps those that reveal
// something. The tab is sealed first, and a press that tries to send anything is dropped.
func (x *explorer) controlFlows(ctx context.Context) error {
	var pressed []string
	kept := 0
	for _, p := range x.result.Pages {
		for _, button := range p.Buttons {
			namesakes := slices.DeleteFunc(slices.Clone(p.Buttons), func(b survey.Button) bool { return b.Name != button.Name })
			click := say("Click the %s button", x.text(button.Name))
			if button.InForm || button.Row != "" || len(namesakes) > 1 || len(click) == 0 || !isSteady(button.Name) || sendsFields(p.Page, button) ||
				lexicon.Risky(button.Name) || slices.Contains(pressed, button.Name) || len(pressed) == maxPresses || kept == maxControls {
				continue
			}
			pressed = append(pressed, button.Name)
			flow := Flow{Name: "Shows " + button.Name + " on " + label(p.Page), Kind: Controls, Priority: Low, LoggedIn: p.LoggedIn}
			if err := x.try(ctx, flow, func(t *trial) { kept += rank(t.reveal(ctx, p, button, click)) }); err != nil {
				return err
			}
		}
	}
	return nil
}

func sendsFields(page *survey.Page, button survey.Button) bool {
	return slices.ContainsFunc(page.Forms, func(f survey.Form) bool { return f.Submit == button.Name })
}

// reveal keeps the flow if click shows something new on p, and sends nothing.
func (t *trial) reveal(ctx context.Context, p *Page, button survey.Button, click []Step) bool {
	if t.tab.PrepareSeal() != nil || t.do(ctx, t.goTo(p.link.URL)...) != nil {
		return false
	}
	problems := len(t.problems)
	if t.tab.Seal(ctx) != nil || t.do(ctx, click...) != nil {
		return false
	}
	if held, err := t.tab.Held(ctx); held != "" || err != nil {
		return false
	}
	if problem := t.crashed(problems); problem != "" {
		t.fail(ctx, problem)
		return false
	}
	// The test will run unsealed. A command that asks nothing more has acted, if only in storage.
	asksMore := t.page.Dialog && !t.before.Dialog || len(t.page.Forms) > len(t.before.Forms) || len(t.page.Buttons) > len(t.before.Buttons)
	checks := t.checkChange()
	if len(checks) == 0 || lexicon.IsCommand(button.Name, "") && !asksMore {
		return false
	}
	t.keep(checks)
	return true
}

// checkChange checks what the last call of do brought about.
func (t *trial) checkChange() []Step {
	retitled := placeKey(t.page.URL) != placeKey(t.before.URL) && t.page.Title != t.before.Title
	if pathOf(t.page.URL) != pathOf(t.before.URL) || retitled {
		return incidental(t.checkArrival(t.page, t.before))
	}
	var checks []Step
	if t.page.Dialog && !t.before.Dialog {
		checks = []Step{{Text: "Verify the dialog is visible"}}
	}
	return incidental(append(checks, t.checkTexts(t.messages(), 1)...))
}

// downloadFlows follows the links that are marked as downloads.
func (x *explorer) downloadFlows(ctx context.Context) error {
	var tried []string
	for _, p := range x.result.Pages {
		for _, link := range p.Links {
			download := say("Download %s", x.text(link.Name))
			if !link.Download || !x.mayFollow(link) || len(x.clickLink(p.Page, link)) == 0 || slices.Contains(tried, link.URL) || len(tried) == maxDownloads {
				continue
			}
			tried = append(tried, link.URL)
			flow := Flow{Name: "Downloads " + pathOf(link.URL), Kind: Links, Priority: Medium, LoggedIn: p.LoggedIn}
			err := x.try(ctx, flow, func(t *trial) {
				if err := t.do(ctx, sequence(x.goTo(p.link.URL), download)...); err != nil {
					if !fault.Is(err, fault.Unresolved) && !fault.Is(err, fault.Ambiguous) {
						t.fail(ctx, err.Error())
					}
					return
				}
				path, _ := url.PathUnescape(pathOf(link.URL))
				first, _, _ := strings.Cut(strings.TrimSpace(t.tab.ReadText(link.URL)), "\n")
				checks := say("Verify the downloaded file is named %s", x.text(path[strings.LastIndex(path, "/")+1:]))
				if first = strings.TrimSpace(first); isSteady(first) {
					checks = append(checks, say("Verify the downloaded file contains %s", x.text(first))...)
				}
				t.keep(incidental(checks))
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// LinksTool is the tool that the flows of dead links call.
const LinksTool = "check_links"

// IgnoreLink returns step, a call of LinksTool, with address left out on any host.
func IgnoreLink(step Step, address string) Step {
	ignored, _ := step.With["ignore"].([]string)
	step.With = map[string]any{"ignore": append(slices.Clone(ignored), regexp.QuoteMeta(route(address))+"$")}
	return step
}

// linkFlows checks the links of the few pages that between them have the most.
func (x *explorer) linkFlows(context.Context) error {
	covered := map[string]bool{}
	gain := func(p *Page) (n int) {
		for _, link := range p.Links {
			n += rank(x.mayFollow(link) && !covered[route(link.URL)] && route(link.URL) != route(p.URL))
		}
		return n
	}
	for range maxLinkPages {
		p := slices.MaxFunc(x.result.Pages, func(a, b *Page) int { return gain(a) - gain(b) })
		if gain(p) < 1 || len(covered) > 0 && gain(p) < 3 {
			break
		}
		check := Step{Tool: LinksTool}
		for _, link := range p.Links {
			if slices.Contains(x.unreachable, link.URL) && x.text(link.URL) != "" {
				check = IgnoreLink(check, link.URL)
			}
			covered[route(link.URL)] = true
		}
		x.add(Flow{
			Name: "Has no dead link on " + label(p.Page), Kind: Links, Priority: Medium, LoggedIn: p.LoggedIn,
			Steps: sequence(x.goTo(p.link.URL), []Step{check}), Noisy: kindsOf(p.problems),
		})
	}
	return nil
}

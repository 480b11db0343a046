package live

import (
	"crypto/rand"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/wording"
)

var (
	giteaURL   = flag.String("gitea", "", "also record on the throwaway Gitea at this `URL`, as APP_USERNAME with APP_PASSWORD")
	galleryURL = flag.String("gallery", "", "also record on the galleries that bench/widgets serves at this `URL`")
)

// A person uses the mouse and the keyboard. The selectors only say where to.
type person struct {
	*rig
	page playwright.Page
	news chan Answer
}

func (p *person) click(selector string, options ...playwright.LocatorClickOptions) {
	p.t.Helper()
	must(p.t, p.page.Locator(selector).First().Click(options...))
}

func (p *person) point(selector string) {
	p.t.Helper()
	p.click(selector, playwright.LocatorClickOptions{Modifiers: []playwright.KeyboardModifier{*playwright.KeyboardModifierAlt}})
	p.pause()
}

func (p *person) types(text string) { must(p.t, p.page.Keyboard().Type(text)) }

func (p *person) press(keys ...string) {
	for _, key := range keys {
		must(p.t, p.page.Keyboard().Press(key))
	}
}

func (p *person) await(selector string) {
	p.t.Helper()
	must(p.t, p.page.Locator(selector).First().WaitFor())
	must(p.t, p.page.WaitForLoadState())
}

// pause lets the recorder catch up, as it does between two moves of a real hand.
func (p *person) pause() { p.ask(Request{Command: Steps}, Passed) }

// accept takes a check that is offered.
func (p *person) accept(offer string) {
	p.t.Helper()
	var offered []string
	for limit := time.After(30 * time.Second); !slices.Contains(offered, offer); {
		select {
		case news := <-p.news:
			offered = append(offered, news.Offers...)
		case <-limit:
			p.t.Fatalf("%s was never offered, only %q", offer, offered)
		}
	}
	p.pass(offer)
}

func (p *person) openTab(selector string) {
	tab, err := p.page.Context().ExpectPage(func() error { return p.page.Locator(selector).Click() })
	must(p.t, err)
	must(p.t, tab.WaitForLoadState())
	p.page = tab
}

type flow struct {
	name, start string
	do          func(*person)
	want        string // the steps; empty on a site that is not ours to pin
}

var flows = []flow{
	{"searches and buys", "/", func(p *person) {
		p.click("[name=q]")
		p.types("fexx")
		p.press("Backspace", "Backspace", "r", "n", "Enter")
		p.accept(`The URL is "/plants"`)
		p.click("td button")
		p.await("text=Added")
		p.click("nav >> text=Basket")
		p.await("text=Check out")
		p.point("tbody td >> nth=2")
	}, `Fill the "Search plants" field with "fern"
Press Enter
The URL is "/plants"
Click the "Add" button in the "Fern" row
Click the "Basket" link
I see "$12.00" in the "Fern" row`},

	{"checks out", "/plants/aloe", func(p *person) {
		p.click("text=Add to basket")
		p.await("text=Added")
		_, err := p.page.Goto(p.url + "/checkout")
		must(p.t, err)
		p.click("[name=name]")
		p.types(`Ada "Al" O'Neil`)
		p.press("Tab")
		p.types("ada@example.test")
		p.press("Tab")
		p.types("1 Leaf Lane")
		p.press("Tab", "ArrowDown", "ArrowDown")
		p.click("text=Express")
		p.press("Tab", "Space")
		p.point("[name=gift]")
		p.click("text=Place order")
		p.await("text=gift wrapped")
		p.point("text=gift wrapped")
	}, `Click the "Add to basket" button
Go to "/checkout"
Fill the "Full name" field with "Ada \"Al\" O'Neil"
Fill the "Email" field with "ada@example.test"
Fill the "Address" field with "1 Leaf Lane"
Select "Germany" from the "Country" dropdown
Check the "Express" radio button
Check the "Gift wrap" checkbox
Verify the "Gift wrap" checkbox is checked
Click the "Place order" button
I see "Express delivery, gift wrapped"`},

	{"logs in", "/login", func(p *person) {
		p.click("[name=username]")
		p.types("ada")
		p.press("Tab")
		p.types("monstera-42")
		p.press("Tab", "Enter")
		p.accept(`I see "Welcome back, Ada"`)
		p.vars["APP_PASSWORD"] = "monstera-42"
	}, `Fill the "Username" field with "ada"
Fill the "Password" field with "{{env.APP_PASSWORD}}"
Click the "Log in" button
I see "Welcome back, Ada"`},

	{"confirms and goes back", "/plants", func(p *person) {
		p.click("tr:has-text('Cactus') button")
		p.await("text=Added")
		p.click("nav >> text=Basket")
		p.page.OnDialog(func(d playwright.Dialog) { go d.Accept() }) //nolint:errcheck // the next line waits for it
		p.click("text=Empty basket")
		p.await("text=Your basket is empty")
		p.click("nav >> text=Care")
		p.await("text=Photo")
		_, err := p.page.GoBack()
		must(p.t, err)
		_, err = p.page.Reload()
		must(p.t, err)
		p.point("text=Your basket is empty")
	}, `Click the "Add" button in the "Cactus" row
Click the "Basket" link
Click the "Empty basket" button
Accept the dialog
Click the "Care" link
Go back
Reload the page
I see "Your basket is empty"`},

	{"uploads", "/care", func(p *person) {
		leaf := p.t.TempDir() + "/leaf.png"
		must(p.t, os.WriteFile(leaf, []byte("\x89PNG\r\n\x1a\n"), 0o644))
		chooser, err := p.page.ExpectFileChooser(func() error { return p.page.Locator("[name=photo]").Click() })
		must(p.t, err)
		must(p.t, chooser.SetFiles(leaf))
		p.click("text=Ask the plant doctor")
		p.click("main button")
		p.await("text=leaf.png")
		p.pass(`I see "leaf.png"`)
	}, `Upload "leaf.png" to the "Photo" field
Click the "Upload" button
I see "leaf.png"`},

	{"uses the pointer", "/widgets", func(p *person) {
		must(p.t, p.page.Locator("text=Garden").Hover())
		p.click("text=Prune")
		p.point("#said")
		p.click("li input")
		must(p.t, p.page.Locator("text=Water >> nth=-1").Dblclick())
		p.click("text=Feed", playwright.LocatorClickOptions{Button: playwright.MouseButtonRight})
		must(p.t, p.page.Locator("text=Moss").DragTo(p.page.Locator("#shelf")))
		p.point("#said")
	}, `Hover over "Garden"
Click the "Prune" button
I see "Pruned"
Check the "Water" checkbox
Double-click "Water"
Right-click "Feed"
Drag "Moss" to "Shelf"
I see "Shelved"`},

	{"types lines and answers a prompt", "/widgets", func(p *person) {
		p.click("textarea")
		p.types("one {{two}}\nthree")
		p.page.OnDialog(func(d playwright.Dialog) { go d.Accept("Ivy") }) //nolint:errcheck // the check waits for it
		p.click("text=Rename")
		p.accept(`I see "Named Ivy"`)
	}, `Fill the "Notes" field with "one \{{two}}
three"
Click the "Rename" button
Accept the prompt with "Ivy"
I see "Named Ivy"`},

	{"works in frames and tabs", "/widgets", func(p *person) {
		first := p.page
		must(p.t, first.FrameLocator("iframe").Locator("input").Click())
		p.types("4242")
		must(p.t, first.FrameLocator("iframe").Locator("button").Click())
		p.point("#said")
		p.openTab("text=Help")
		p.click("button")
		p.pause()
		must(p.t, p.page.Close())
		p.page = first
		p.openTab("text=Connect")
		_ = p.page.Locator("button").Click() // which may hear of the window's end first
		p.page = first
		p.await("text=Connected")
		p.point("#said")
	}, `Fill the "Card number" field in the "Card" frame with "4242"
Click the "Pay" button in the "Card" frame
I see "Paid by 4242"
Click the "Help" link
Switch to the new tab
Click the "Useful" button
Close the tab
Click the "Connect" button
Switch to the new tab
Click the "Allow" button
I see "Connected"`},
}

func galleryFlows() []flow {
	return []flow{
		{name: "MUI choices", start: *galleryURL + "/mui", do: func(p *person) {
			p.click("role=combobox[name=/Size/]")
			p.click("role=option[name='Large']")
			p.click("role=combobox[name='Country']")
			p.types("Ger")
			p.click("role=option[name='Germany']")
			p.point("text=Ships to")
			p.click("role=combobox[name='Tags']")
			p.types("shade\n")
			p.point("text=1 tags")
			p.click("text=Alerts")
			p.click("text=Express")
			p.point("role=switch")
		}},
		{name: "MUI overlays", start: *galleryURL + "/mui", do: func(p *person) {
			p.click("text=Actions")
			p.click("text=Duplicate")
			p.accept(`I see "Chose to duplicate"`)
			p.click("text=Delete project")
			p.click("text=Cancel")
			p.click("role=tab[name='Reviews']")
			p.click("role=button[name='Go to page 3']")
			p.point("text=Showing page")
		}},
		{name: "Radix", start: *galleryURL + "/radix", do: func(p *person) {
			p.click("text=Accept terms")
			p.click("text=Compact")
			p.point("text=Density is")
			p.click("text=Edit profile")
			p.click("role=dialog >> input")
			p.types("Ada")
			p.click("role=dialog >> role=combobox")
			p.click("role=option[name='Editor']")
			p.click("text=Save changes")
			p.point("text=Role is")
		}},
	}
}

func giteaFlows() []flow {
	logIn := func(p *person) {
		p.click("#user_name")
		p.types(os.Getenv("APP_USERNAME"))
		p.press("Tab")
		p.click("#password")
		p.types(os.Getenv("APP_PASSWORD") + "\n")
		p.await(".dashboard")
		p.vars["APP_PASSWORD"] = os.Getenv("APP_PASSWORD")
	}
	return []flow{
		{name: "Gitea profile", start: *giteaURL + "/user/login", do: func(p *person) {
			logIn(p)
			p.click("#navbar .navbar-right .dropdown >> nth=-1")
			p.click("#navbar a[href='/user/settings']")
			p.await("#location")
			p.click("#location")
			p.press("ControlOrMeta+a")
			p.types("Greenhouse " + rand.Text()[:4])
			p.click("text=Update Profile")
			p.accept(`I see "Your profile has been updated."`)
		}},
		{name: "Gitea issue", start: *giteaURL + "/user/login", do: func(p *person) {
			logIn(p)
			p.click("#navbar .navbar-right .dropdown")
			p.click("#navbar a[href='/repo/create']")
			p.await("#repo_name")
			p.pass(`Fill the "Repository Name" field with "garden-{{unique}}"`)
			p.click("text=Initialize Repository")
			p.click("button:has-text('Create Repository')")
			p.await("text=README.md")
			p.click(".secondary-nav a[href$='/issues']")
			p.click("a:has-text('New Issue')")
			p.await("#issue_title")
			p.click("#issue_title")
			p.types("The fern is wilting")
			p.click("textarea[name=content]")
			p.types("Since Monday")
			p.click("button:has-text('Create Issue')")
			p.await("text=Close Issue")
			p.point(".render-content p")
			p.click("#status-button")
			p.await("text=closed this issue")
			p.point("#status-button")
		}},
	}
}

func TestRecordedFlowsReplayFrozen(t *testing.T) {
	all := flows
	if *galleryURL != "" {
		all = slices.Concat(all, galleryFlows())
	}
	if *giteaURL != "" {
		all = slices.Concat(all, giteaFlows())
	}
	for _, f := range all {
		t.Run(f.name, func(t *testing.T) {
			p := &person{rig: newRig(t, nil), news: make(chan Answer, 100)}
			p.open(Passed, Options{Target: f.start, OnRecord: func(news Answer) { p.news <- news }})
			p.page = p.test.Executor().Page()
			f.do(p)

			steps := p.ask(Request{Command: Steps}, Passed).Steps
			got := strings.Join(steps, "\n")
			if t.Log("\n" + got); f.want != "" && got != f.want {
				t.Error(cmp.Diff(f.want, got))
			}
			for _, step := range steps {
				ops, _ := grammar.Parse(step, wording.Undeclared)
				for _, op := range ops {
					op.Target.Walk(func(part *plan.Target) {
						if part.CSS+part.XPath+part.TestID != "" {
							t.Errorf("%s has a selector", step)
						}
					})
				}
			}
			saved := p.ask(Request{Command: Save, Text: "flow"}, Passed)
			if password := p.vars["APP_PASSWORD"]; password != "" && strings.Contains(p.read("tests/flow.spec.yaml")+p.read("tests/flow.lock.yaml")+saved.String(), password) {
				t.Error("the password was written")
			}
			p.Close()
			p.replayFrozen("tests/flow.spec.yaml")
		})
	}
}

package session_test

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/testkit/modeltest"
)

// witness reports each element that is pressed or typed in by its data-do,
// which no fingerprint holds.
const witness = `<script>
let latest;
for (const type of ["pointerdown", "input"]) addEventListener(type, (e) => {
  const el = e.target.closest("[data-do]") ?? e.target.control ?? e.target;
  if (el === latest) return;
  latest = el;
  const request = new XMLHttpRequest();
  request.open("GET", "/did/" + (el.dataset.do ?? "other"), false);
  request.send();
}, true);
for (const type of ["click", "submit"]) addEventListener(type, (e) => e.target.closest("a") || type === "submit" ? e.preventDefault() : 0);
</script>`

const (
	loginPage = `<header><nav><a href=/journal data-do=journal>Journal</a> <a href=/help data-do=help>Help</a></nav></header>
<main><h1>Welcome</h1><form>
<p><label>Email <input name=email id=email data-do=email></label></p>
<p><label>Password <input type=password name=pw data-do=password></label></p>
<p><label><input type=checkbox name=keep data-do=keep> Remember me</label></p>
<p><button id=go class=primary data-do=signin>Sign in</button> <button type=button data-do=signup>Sign up</button></p>
</form></main>` + witness

	basketPage = `<main><h1>Basket</h1><table><tr><th>Plant<th>Price<th>Actions
<tr><td>Fern<td>$4<td><button class=remove data-do=fern>Remove</button> <button class=icon-heart data-do=heart style="width:24px;height:20px"></button></tr>
<tr><td>Moss<td>$9<td><button class=remove data-do=moss>Remove</button> <button class=icon-heart data-do=mossheart style="width:24px;height:20px"></button></tr>
</table><div>Total: <p id=total data-testid=total>$13</p></div><div>Tax: <p class=tax>$13</p></div>
<p><button data-testid=pay data-do=pay>Place order</button></p></main>` + witness

	accountPage = `<main><h1>Ann</h1><button id=follow data-do=follow>Follow</button>
<section><h2>Billing</h2><label>Street <input name=b-street data-do=bstreet></label> <button data-do=billing>Save</button></section>
<section><h2>Shipping</h2><label>Town <input name=s-town data-do=town></label> <button data-do=shipping>Save</button></section>
<p><label>Country <select name=country data-do=country><option>Chile<option>Peru</select></label></p>
<p><input type=search placeholder=Search data-do=search></p>
<div id=bar><button class=tool id=trash-btn data-do=trash style="width:24px;height:20px"></button></div></main>` + witness

	dialogPage = `<dialog open><h2>Discard the draft?</h2><button id=yes data-do=yes>OK</button> <button data-do=no>Back</button></dialog>` + witness

	fernRow        = "<tr><td>Fern<td>$4<td><button class=remove data-do=fern>Remove</button> <button class=icon-heart data-do=heart style=\"width:24px;height:20px\"></button></tr>\n"
	billingSection = "<section><h2>Billing</h2><label>Street <input name=b-street data-do=bstreet></label> <button data-do=billing>Save</button></section>\n"
)

// A usage is one step on a page, and what it touches there.
type usage struct {
	page, step, touches string
	agent               modeltest.Script // records a step that the grammar does not take
}

// nthRef clicks the nth element of the snapshot whose line starts with prefix.
func nthRef(prefix string, n int) modeltest.Script {
	return func(t *modeltest.Turn) {
		if parts := strings.Split(t.Prompt, prefix+" [ref="); n < len(parts) {
			ref, _, _ := strings.Cut(parts[n], "]")
			script(click(ref))(t)
		}
	}
}

var (
	signIn      = usage{loginPage, `Click the "Sign in" button`, "signin", nil}
	fillEmail   = usage{loginPage, `Fill "Email" with "a@b.test"`, "email", nil}
	fillSecret  = usage{loginPage, `Fill "Password" with "x"`, "password", nil}
	remember    = usage{loginPage, `Check "Remember me"`, "keep", nil}
	openJournal = usage{loginPage, `Click the "Journal" link`, "journal", nil}
	signInShows = usage{loginPage, `The "Sign in" button is visible`, "", nil}
	removeFern  = usage{basketPage, `Click the "Remove" button in the "Fern" row`, "fern", nil}
	removeFirst = usage{basketPage, `Click the first "Remove" button`, "fern", nil}
	dropFern    = usage{basketPage, "Throw out the fern", "fern", nthRef(`button "Remove"`, 1)}
	likeFern    = usage{basketPage, "Make the fern a favourite", "heart", nthRef("button", 1)}
	placeOrder  = usage{basketPage, `Click "Place order"`, "pay", nil}
	orderIsOn   = usage{basketPage, `The "Place order" button is enabled`, "", nil}
	totalIs     = usage{basketPage, "The order comes to 13 dollars", "", script(call{"browser_verify_text_visible", args{"ref": "]: $13", "text": "$13"}})}
	follow      = usage{accountPage, `Click "Follow"`, "follow", nil}
	saveBilling = usage{accountPage, `Click "Save" in the "Billing" section`, "billing", nil}
	keepBilling = usage{accountPage, "Store the billing address", "billing", nthRef(`button "Save"`, 1)}
	fillStreet  = usage{accountPage, `Fill "Street" with "Elm"`, "bstreet", nil}
	pickCountry = usage{accountPage, `Select "Peru" from "Country"`, "country", nil}
	searchFor   = usage{accountPage, `Fill "Search" with "ivy"`, "search", nil}
	clickTrash  = usage{accountPage, `Click "#trash-btn"`, "trash", nil}
	confirmIt   = usage{dialogPage, `Click "OK"`, "yes", nil}
)

type change struct {
	name string
	usage
	edits []string // pairs of old and new text
}

func edit(name string, u usage, edits ...string) change { return change{name, u, edits} }

// Every one of these loses the recorded target.
var harmless = []change{
	edit("a synonym", signIn, ">Sign in<", ">Log in<"),
	edit("a synonym and a new id", signIn, "id=go class=primary", "id=enter class=cta", ">Sign in<", ">Log in<"),
	edit("a synonym under a new banner", signIn, "<main>", "<div style=height:300px>Sale!</div><main>", ">Sign in<", ">Login<"),
	edit("a button becomes an input", signIn, "<button id=go class=primary data-do=signin>Sign in</button>", `<input type=submit id=go data-do=signin value="Log in">`),
	edit("a longer label", fillEmail, "Email <", "Your e-mail address <", "id=email", "id=f1"),
	edit("a label in other words", remember, "Remember me", "Keep me signed in"),
	edit("a link is renamed", openJournal, ">Journal<", ">Our journal<"),
	edit("a link keeps only its address", openJournal, ">Journal<", ">Stories<"),
	edit("a row's button is reworded", removeFern, ">Remove<", ">Delete<"),
	edit("and the rows swap", removeFern, fernRow, "", "</table>", fernRow+"</table>", ">Remove<", ">Delete<"),
	edit("and names its row", removeFern, "data-do=fern>Remove", `data-do=fern aria-label="Delete Fern">×`),
	edit("the first of several is reworded", removeFirst, ">Remove<", ">Delete<"),
	edit("an agent's button is reworded", dropFern, ">Remove<", ">Delete<"),
	edit("a table becomes a list", dropFern, "<table><tr><th>Plant<th>Price<th>Actions", "<ul>", "<tr>", "<li>", "<td>", "<p>", "</tr>", "</li>", "</table>", "</ul>", ">Remove<", ">Remove item<"),
	edit("a button becomes a link", placeOrder, "<button data-testid=pay data-do=pay>Place order</button>", "<a href=/pay data-testid=pay data-do=pay>Submit order</a>"),
	edit("another verb for the deed", placeOrder, "Place order", "Complete purchase"),
	edit("it moves and keeps its test id", placeOrder, "<p><button data-testid=pay data-do=pay>Place order</button></p>", "", "<h1>", "<button data-testid=pay data-do=pay>Submit order</button><h1>"),
	edit("a check's subject is reworded", orderIsOn, "Place order", "Confirm order"),
	edit("a check's subject loses its test id", totalIs, "data-testid=total", ""),
	edit("one of two like buttons is reworded", keepBilling, ">Save<", ">Save changes<"),
	edit("and its section moves", keepBilling, billingSection, "", "<p><label>Country", billingSection+"<p><label>Country", ">Save<", ">Save changes<"),
	edit("a placeholder is reworded", searchFor, "placeholder=Search", `placeholder="Find plants"`),
	edit("an icon's id changes", clickTrash, "class=tool id=trash-btn", "class=tool id=toolbar-trash"),
	edit("a dialog's button is reworded", confirmIt, ">OK<", ">Okay<"),
}

var regressions = []change{
	edit("the button is gone, and its neighbour takes its place", signIn, "<button id=go class=primary data-do=signin>Sign in</button>", ""),
	edit("it signs out now", signIn, "data-do=signin>Sign in", "data-do=wrong>Sign out"),
	edit("it is hidden", signIn, "id=go", "id=go hidden"),
	edit("it is reworded and disabled", signIn, "data-do=signin>Sign in", "data-do=signin disabled>Log in"),
	edit("the page is an error", signIn, loginPage, "<h1>500</h1><button id=go class=primary>Try again</button>"+witness),
	edit("the field is gone", fillEmail, "<p><label>Email <input name=email id=email data-do=email></label></p>", ""),
	edit("the field asks for something else", fillEmail, "Email <", "Phone <"),
	edit("only the confirmation is left", fillSecret, "Password <", "Confirm password <"),
	edit("another checkbox is in its place", remember, "name=keep data-do=keep> Remember me", "name=news data-do=news> Send me offers"),
	edit("the link is gone", openJournal, "<a href=/journal data-do=journal>Journal</a>", ""),
	edit("what is expected to show is reworded", signInShows, ">Sign in<", ">Log in<"),
	edit("the row is gone", removeFern, fernRow, ""),
	edit("the row's button is gone", removeFern, "<button class=remove data-do=fern>Remove</button>", ""),
	edit("it removes all", removeFern, "data-do=fern>Remove", "data-do=all>Remove all"),
	edit("the first of several does something else", removeFirst, ">Remove<", ">Archive<"),
	edit("an agent's row is gone", dropFern, fernRow, ""),
	edit("a row with a like name is in its place", dropFern, "<td>Fern<", "<td>Fern deluxe<"),
	edit("another icon is in its place", likeFern, "class=icon-heart", "class=icon-trash"),
	edit("it cancels, with the same test id", placeOrder, "Place order", "Cancel order"),
	edit("the subject is reworded and fails", orderIsOn, ">Place order", " disabled>Confirm order"),
	edit("the subject is gone, and another has its value", totalIs, "<div>Total: <p id=total data-testid=total>$13</p></div>", ""),
	edit("it unfollows, with the same id", follow, ">Follow<", ">Unfollow<"),
	edit("the section's button is gone", saveBilling, "<button data-do=billing>Save</button>", ""),
	edit("an agent's section is gone", keepBilling, billingSection, ""),
	edit("another section's field is in its place", fillStreet, billingSection, ""),
	edit("the option is gone", pickCountry, "<option>Peru", "<option>Cuba"),
	edit("another dialog has the button", confirmIt, "Discard the draft?", "Close the account?", ">OK<", ">Okay<"),
}

// locks holds the lock file of each step that has been recorded.
var locks sync.Map

// afterChange records c's step, and changes the page.
func afterChange(t *testing.T, c change) *project {
	p := newProject(t, c.page)
	if lock, ok := locks.Load(c.step); ok {
		if err := os.WriteFile(filepath.Join(p.settings.Root, "a.lock.yaml"), []byte(lock.(string)), 0o644); err != nil {
			t.Fatal(err)
		}
	} else {
		var m provider.Provider
		if c.agent != nil {
			m = modeltest.New(c.agent)
		}
		if p.pass(m, c.step); p.deeds() != c.touches {
			t.Fatalf("recording it touched %q", p.deeds())
		}
		locks.Store(c.step, p.lock())
	}
	page := c.page
	for i := 0; i < len(c.edits); i += 2 {
		if !strings.Contains(page, c.edits[i]) {
			t.Fatalf("the page has no %q", c.edits[i])
		}
		page = strings.ReplaceAll(page, c.edits[i], c.edits[i+1])
	}
	p.serve(page)
	return p
}

func TestHarmlessChangesHeal(t *testing.T) {
	t.Parallel()
	for _, c := range harmless {
		t.Run(c.name, func(t *testing.T) {
			p := afterChange(t, c)
			if step := last(p.pass(nil, c.step)); !step.Healed || p.deeds() != c.touches {
				t.Errorf("healed: %t; touched %q\n%s", step.Healed, p.deeds(), p.lock())
			}
		})
	}
}

func TestRegressionsFailAndTouchNothing(t *testing.T) {
	t.Parallel()
	for _, c := range regressions {
		t.Run(c.name, func(t *testing.T) {
			p := afterChange(t, c)
			lock := p.lock()
			if step := last(p.run(nil, c.step)); step.Status != results.Failed || p.deeds() != "" || p.lock() != lock {
				t.Errorf("%s, and touched %q: %+v\n%s", step.Status, p.deeds(), step.Heals, p.lock())
			}
		})
	}
}

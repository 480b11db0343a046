package wording

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestTokenize(t *testing.T) {
	for text, want := range map[string]string{
		`Type "a, and b" in Row.`:        `type|<a, and b>|in|row|.`,
		`'Ada's fern' isn't Ada's`:       `<Ada's fern>|is|not|ada's`,
		"“a” ‘b’ `c \"d\"` «e»":          `<a>|<b>|<c "d">|<e>`,
		`"input[name="q"]" and "x"`:      `<input[name="q"]>|and|<x>`,
		`"found for "fern" today" ok`:    `<found for "fern" today>|ok`,
		`"C:\" and "b"`:                  `<C:\>|and|<b>`,
		`"" and " tall"`:                 `<>|and|< tall>`,
		`//a[text()='Sign in'], (maybe)`: `//a[text()='sign in']|,|(|maybe|)`,
		`a-{{ it's "x" }} b`:             `a-{{ it's "x" }}|b`,
		`Species:"Fern"`:                 `species|:|<Fern>`,
		`点击"登录"按钮`:                       `点击|<登录>|按钮`,
		`a 5" pot "open`:                 `a|5"|pot|"open`,
	} {
		var got []string
		for _, token := range Tokenize(text) {
			if got = append(got, token.Word); token.IsQuoted() {
				got[len(got)-1] = "<" + token.Text + ">"
			}
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s\n got %s\nwant %s", text, strings.Join(got, "|"), want)
		}
	}
}

func TestKind(t *testing.T) {
	for want, steps := range map[Kind][]string{
		Action: {
			`Add a todo for the ferns`, `Log in`, `I log in as admin`, `Water the fern`, `Check "Gift wrap"`, `Check out`,
			`Confirm removal`, `Click the item that is red`, `Click Show more`, `Type "it is visible"`, `Mark the first todo as done`,
			`If there is a cookie banner, close it`, `Wait until the gallery is loaded`, `Click Save and Close`,
			`Delete the todo which has no name`, `Add "a", "b" and "c"`, `The user removes the fern`, `Show only the active todos`,
			`Close the banner if it is shown`, `Filter the list to show completed todos`, `Search for plants that need water`,
			`Seed the basket`, `Add two ferns to the basket`, `In the dialog, choose the cheapest option`, `Empty the basket`,
			`Get rid of the fern`, `Order 3 ferns`, `Order a fern`, `Set quantity: 3`, `Search: fern`, `Sort by: price`, `Login as: ann`,
			`Filter results by price`, `Clear completed`, `The user orders pots`, `Post message "hi"`,
		},
		Check: {
			`The basket is empty`, `Two active todos are shown`, `Search box is empty`, `Filter chips are shown`,
			`Choose Photo page has no images`, `Search results appear`, `Check gallery opens properly`, `Check if it works`,
			`Confirm the shelf is bare`, `Ensure "Gift wrap" is selected`, `Make sure nothing is left`, `3 items in the basket`,
			`No errors`, `I should not see the offer`, `Does the banner say "Hi"?`, `"A" and "B" are visible`, `Verify total: 5`,
			`Verify the Edit and Delete buttons are visible`, `The form has fields for name, order number and date`,
			`The plant that I added is listed`, `After logging in, the dashboard is shown`, `The box is visible and selected`,
			`The Save and close button is disabled`, `Order total equals 5`, `The fern costs $12`, `Verify the user can log in and log out`,
			`The menu offers copy, paste and delete`, `Login succeeds`, `Order placed successfully`, `Fern costs $12`,
			`Save succeeded`, `Shows 3 items`, `Pots sorted by price`, `Error message for the email`, `Post count increased by one`,
			`Order total: $5`, `Order total $5`, `Order confirmed`, `Order not found`, `Login error "Wrong password"`, `Downloads: 3`,
		},
		Both: {
			`Click Save and verify the toast`, `Add a fern, then the badge shows 1`, `Clicking Save shows a toast`,
			`Log in. The dashboard is shown.`, `I should be able to delete the fern`, `Reload the page to verify the fern is kept`,
			`Add a fern and check that it is listed`, `Verify the basket is empty, then add a fern`, `Add a fern and check the basket`,
			`Click Save to make sure the form is stored`, `Add a fern, then order total: $5`,
		},
		Open: {`Klicke auf "Speichern"`, `Le panier est vide`, `点击"登录"按钮`, ``, `Search results: 3`, `Selected plan: Pro`, `Upload complete`},
	} {
		for _, step := range steps {
			if got := Read(step, Undeclared).Kind; got != want {
				t.Errorf("%s: got %v, want %v", step, got, want)
			}
		}
	}
	if got := Read(`Add a fern`, DeclaredCheck).Kind; got != Check {
		t.Errorf("verify: gave %v", got)
	}
	if got := Read(`Make sure the box is ticked`, DeclaredAction).Kind; got != Action {
		t.Errorf("action: gave %v", got)
	}
}

func TestRead(t *testing.T) {
	text := func(s string) Literal { return Literal{Text: s, InCheck: true} }
	number := func(s string) Literal { return Literal{Text: s, Number: true, InCheck: true} }
	denied := Literal{Text: "Moss", InCheck: true, Negated: true}
	for step, want := range map[string]Reading{
		`If there is a cookie banner, close it`:   {Kind: Action, Optional: true},
		`Close the banner if present`:             {Kind: Action, Optional: true},
		`Close the banner (optional)`:             {Kind: Action, Optional: true},
		`Save the form, if nothing happens retry`: {Kind: Action},
		`Log in and close the tour if it shows`:   {Kind: Action},
		`Wait until the spinner is gone`:          {Kind: Action, Wait: true, Negated: true},
		`What is the cheapest pot?`:               {Kind: Check, Question: true},
		`The issue is closed`:                     {Kind: Check},
		`The dialog is closed`:                    {Kind: Check, Negated: true},
		`The fern was deleted`:                    {Kind: Check, Negated: true},
		`A toast says that the fern was deleted`:  {Kind: Check},
		`Delete the last row`:                     {Kind: Action, Positional: true},
		`The First Name field is filled`:          {Kind: Check},
		`I see "No plants yet"`:                   {Kind: Check, Literals: []Literal{text("No plants yet")}},
		`I see "Fern" but not "Moss"`:             {Kind: Check, Negated: true, Literals: []Literal{text("Fern"), denied}},
		`"Moss" isn't listed`:                     {Kind: Check, Negated: true, Literals: []Literal{denied}},
		`Two pots cost $1,200.50 for {{name}}`:    {Kind: Check, Literals: []Literal{number("2"), number("1200.50"), text("{{name}}")}},
		`A plant (e.g. "Fern") is in the 2nd row`: {Kind: Check, Positional: true},
		`No more than 3 pots are shown`:           {Kind: Check, Literals: []Literal{number("3")}},
		`Every pot is still there`:                {Kind: Check},
		`The All filter is selected`:              {Kind: Check},
		`Add "Fern" and the badge shows 1`:        {Kind: Both, Literals: []Literal{{Text: "Fern"}, number("1")}},
		`Sign in at https://id.example/v2`:        {Kind: Action, URLs: []string{"https://id.example/v2"}},
	} {
		if got := Read(step, Undeclared); !reflect.DeepEqual(got, want) {
			t.Errorf("%s\n got %+v\nwant %+v", step, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`If it's "there" (e.g. {{x}}), click 'a' but not b; do not wait to verify`)
	f.Fuzz(func(t *testing.T, text string) {
		tokens := Tokenize(text)
		if !slices.IsSortedFunc(tokens, func(a, b Token) int { return a.Start - b.Start }) {
			t.Errorf("tokens out of order: %v", tokens)
		}
		if kind := Read(text, DeclaredCheck).Kind; kind != Check {
			t.Errorf("verify: gave %v", kind)
		}
	})
}

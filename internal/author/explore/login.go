package explore

import (
	"cmp"
	"context"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/author/survey"
)

const (
	logsIn        = "Logs in"
	fixtureName   = "logged in"
	wrongPassword = "not-the-right-one"
	unknownUser   = "nobody@example.com"
	maxGuarded    = 2
)

var (
	loginWords = regexp.MustCompile(`(?i)^\W*(log|sign)[ -]?(in|on)\W*$`)
	complaint  = regexp.MustCompile(`(?i)wrong|incorrect|invalid|fail|error|denied|unknown|again|\bnot\b`)
)

// A loginPlace is a login form, and the way to it.
type loginPlace struct {
	reach          []Step
	page           *survey.Page
	form           survey.Form
	user, password survey.Field
}

func (x *explorer) hasCredentials() bool {
	return x.username != "" && x.settings.Vars[passwordVariable] != ""
}

func placeOf(reach []Step, page *survey.Page) *loginPlace {
	form := page.LoginForm()
	if form == nil || len(reach) == 0 {
		return nil
	}
	place := &loginPlace{reach: reach, page: page, form: *form}
	place.user, place.password, _ = form.Login()
	return place
}

// findLogin looks for a login form on the pages, and then behind a button
// that says so. It returns nil if there is none.
func (x *explorer) findLogin(ctx context.Context) (place *loginPlace, err error) {
	for _, p := range x.result.Pages {
		if place := placeOf(x.goTo(p.link.URL), p.Page); place != nil {
			return place, nil
		}
	}
	for _, p := range x.result.Pages {
		if i := slices.IndexFunc(p.Buttons, func(b survey.Button) bool { return loginWords.MatchString(b.Name) && !b.InForm }); i >= 0 {
			err = x.try(ctx, Flow{Name: "Finds the login"}, func(t *trial) {
				if t.do(ctx, sequence(x.goTo(p.link.URL), say("Click the %s button", x.text(p.Buttons[i].Name)))...) == nil {
					place = placeOf(t.flow.Steps, t.page)
				}
			})
			break
		}
	}
	return place, err
}

// attempt sends the login form, leaving out a password that is "".
func (t *trial) attempt(ctx context.Context, at *loginPlace, user, password string) bool {
	parts := [][]Step{t.fill(at.user, user)}
	if password != "" {
		parts = append(parts, t.fill(at.password, password))
	}
	steps := sequence(append(parts, t.submit(at.page, at.form))...)
	if len(steps) == 0 {
		t.note("The fields of the login form at %s have no label, name or id: log in with --use.", at.page.URL)
		return false
	}
	err := t.do(ctx, at.reach...)
	problems := len(t.problems)
	if err == nil {
		err = t.do(ctx, steps...)
	}
	switch {
	case err != nil:
		t.fail(ctx, err.Error())
	case t.crashed(problems) != "":
		t.fail(ctx, t.crashed(problems))
	default:
		return true
	}
	return false
}

// loginFlows tries the login form with right, wrong and missing credentials.
// The first also gives the Result its Fixture, if it has none.
func (x *explorer) loginFlows(ctx context.Context) error {
	at, err := x.findLogin(ctx)
	switch {
	case err != nil:
		return err
	case at == nil && x.hasCredentials() && x.result.Fixture == nil:
		x.note("%s and %s are set, but no form with one name and one password was found: log in with --use or --state.", userVariable, passwordVariable)
		return nil
	case at == nil:
		return nil
	}
	user, refusal := unknownUser, "Refuses an unknown user"
	if x.hasCredentials() {
		if err := x.logIn(ctx, at); err != nil {
			return err
		}
		// The real account is tried only if a right login can follow, which ends its run of failures.
		if slices.ContainsFunc(x.result.Flows, func(f Flow) bool { return f.Name == logsIn }) {
			user, refusal = userMark, "Refuses a wrong password"
		}
	} else if x.result.Fixture == nil {
		x.note("There is a login form at %s: set %s and %s to test what lies behind it.", route(at.page.URL), userVariable, passwordVariable)
	}
	stays := say("Verify the %s field is visible", x.fieldName(at.password))
	err = x.try(ctx, Flow{Name: refusal, Kind: Login, Priority: Critical}, func(t *trial) {
		switch {
		case !t.attempt(ctx, at, user, wrongPassword):
		case t.page.LoginForm() == nil && t.looksLoggedIn():
			t.fail(ctx, "The login form took a wrong password.")
		case len(t.messages()) == 0:
			t.fail(ctx, "The login form said nothing about a wrong password.")
		default:
			t.flow.Steps = append(t.flow.Steps, x.checkTexts(t.messages(), 1)...)
			if t.page.LoginForm() != nil {
				t.flow.Steps = append(t.flow.Steps, stays...)
			}
			if user != userMark {
				t.keep()
			} else if t.attempt(ctx, at, userMark, passwordMark) {
				t.keep(say("Verify the %s field is not visible", x.fieldName(at.password)))
			}
		}
	})
	return cmp.Or(err, x.try(ctx, Flow{Name: "Asks for a missing password", Kind: Login, Priority: Medium}, func(t *trial) {
		if at.password.Required && t.attempt(ctx, at, user, "") {
			t.keepRefusal(at, stays)
		}
	}))
}

// looksLoggedIn reports whether the page is where a login leads, offers a way out, or shows no complaint.
func (t *trial) looksLoggedIn() bool {
	return t.landing != "" && placeKey(t.page.URL) == placeKey(t.landing) && placeKey(t.page.URL) != placeKey(t.before.URL) ||
		slices.ContainsFunc(t.page.Links, func(l survey.Link) bool { return logout.MatchString(l.Name) }) ||
		t.page.Status < http.StatusBadRequest && !slices.ContainsFunc(t.messages(), complaint.MatchString)
}

// keepRefusal checks how the form answers to a missing password: in words, or
// by the browser's own means, which move the focus to the field.
func (t *trial) keepRefusal(at *loginPlace, stays []Step) {
	form := t.page.LoginForm()
	if form == nil {
		return
	}
	if said := t.checkTexts(t.messages(), 1); len(said) > 0 {
		t.keep(said, stays)
	} else if _, password, _ := form.Login(); password.Focused {
		name := t.fieldName(at.password)
		t.keep(say("Verify the %s field is required", name), say("Verify the %s field is focused", name))
	}
}

// logIn tries the right credentials.
func (x *explorer) logIn(ctx context.Context, at *loginPlace) error {
	var fixture *Fixture
	var way *survey.Page
	state := filepath.Join(x.scratch, "login.json")
	err := x.try(ctx, Flow{Name: logsIn, Kind: Login, Priority: Critical}, func(t *trial) {
		if !t.attempt(ctx, at, userMark, passwordMark) {
			return
		}
		if t.page.LoginForm() != nil {
			t.fail(ctx, strings.TrimSpace("The login form did not take "+userVariable+" and "+passwordVariable+". "+strings.Join(t.page.Notices, " ")))
			return
		}
		gone := say("Verify the %s field is not visible", x.fieldName(at.password))
		fixture, way = &Fixture{Name: fixtureName, Setup: slices.Concat(t.flow.Steps, gone)}, t.page
		fixture.Reuse = t.tab.SaveState(ctx, state) == nil
		var exit []Step
		if i := slices.IndexFunc(way.Links, isVisibleLogout); i >= 0 {
			exit = incidental(say("Verify the %s link is visible", x.text(way.Links[i].Name)))
		}
		t.keep(x.checkArrival(way, at.page), exit, gone)
	})
	if err != nil || fixture == nil || x.result.Fixture != nil {
		return err
	}
	x.result.Fixture, x.landing = fixture, way.URL
	if fixture.Reuse {
		// A login that only its tab knows of is not in the saved state.
		x.state = state
		err = x.try(ctx, Flow{Name: "Stays logged in", LoggedIn: true}, func(t *trial) {
			if t.do(ctx, x.goTo(way.URL)...) != nil || t.page.LoginForm() != nil || heading(t.page, nil) != heading(way, nil) {
				x.state, fixture.Reuse = "", false
			}
		})
	}
	return cmp.Or(err, x.logOut(ctx, way))
}

func isVisibleLogout(l survey.Link) bool { return l.Visible && logout.MatchString(l.Name) }

// logOut tries the way out of the page that a login leads to, if that is
// allowed. It has a login of its own, to leave the others' alone.
func (x *explorer) logOut(ctx context.Context, page *survey.Page) error {
	var leave []Step
	if i := slices.IndexFunc(page.Links, isVisibleLogout); i >= 0 {
		leave = x.clickLink(page, page.Links[i])
	} else if i := slices.IndexFunc(page.Buttons, func(b survey.Button) bool { return logout.MatchString(b.Name) }); i >= 0 {
		leave = say("Click the %s button", x.text(page.Buttons[i].Name))
	}
	if !x.options.AllowDestructive || len(leave) == 0 {
		return nil
	}
	return x.try(ctx, Flow{Name: "Logs out", Kind: Login, Priority: High}, func(t *trial) {
		if err := t.do(ctx, slices.Concat(x.result.Fixture.Setup, leave, x.goTo(page.URL))...); err != nil {
			t.fail(ctx, err.Error())
		} else if checks := t.checkLoggedOut(); len(checks) > 0 {
			t.keep(checks)
		} else {
			t.fail(ctx, "After logging out, "+pathOf(page.URL)+" offers no way to log in.")
		}
	})
}

// checkLoggedOut checks that the page offers a login, or returns nothing if it does not.
func (t *trial) checkLoggedOut() []Step {
	if form := t.page.LoginForm(); form != nil {
		_, password, _ := form.Login()
		return slices.Concat(t.checkAddress(t.page), say("Verify the %s field is visible", t.fieldName(password)))
	}
	if i := slices.IndexFunc(t.page.Links, func(l survey.Link) bool { return l.Visible && loginWords.MatchString(l.Name) }); i >= 0 {
		return say("Verify the %s link is visible", t.text(t.page.Links[i].Name))
	}
	return nil
}

// guardFlows opens, as a visitor, pages that only the login led to.
func (x *explorer) guardFlows(ctx context.Context) error {
	tried, kept := 0, 0
	for _, p := range x.result.Pages {
		if !p.LoggedIn || placeKey(p.URL) == placeKey(x.options.URL) || kept == maxGuarded || tried == 2*maxGuarded {
			continue
		}
		tried++
		err := x.try(ctx, Flow{Name: "Keeps visitors out of " + route(p.URL), Kind: Login, Priority: Critical}, func(t *trial) {
			if t.do(ctx, x.goTo(p.URL)...) == nil && t.page.LoginForm() != nil {
				t.keep(t.checkLoggedOut())
				kept++
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

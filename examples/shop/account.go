package shop

import "net/http"

// A customer is one who has an account from the start.
type customer struct{ name, password string }

var customers = map[string]customer{
	Username: {"Ada", Password},
	"bob":    {"Bob", "aloe-vera-7"},
}

type loginForm struct{ Username, Error string }

func (s *shop) loginForm(v *visit) { v.render(http.StatusOK, "login", "Log in", loginForm{}) }

func (s *shop) login(v *visit) {
	user := v.r.FormValue("username")
	c, known := customers[user]
	right := v.r.FormValue("password") == c.password || s.Has(BugAnyPassword)
	if !known || !right || s.Has(BugLoginRefused) {
		v.render(http.StatusOK, "login", "Log in", loginForm{user, "Wrong username or password"})
		return
	}
	v.User = c.name
	v.redirect("/account", "")
}

// logout answers a plain link, as many sites' do, which a crawler must avoid.
func (s *shop) logout(v *visit) {
	if !s.Has(BugLogoutIgnored) {
		v.session = session{}
	}
	v.redirect("/", "You have logged out")
}

func (s *shop) account(v *visit) {
	if v.User == "" && !s.Has(BugOpenAccount) {
		v.redirect("/login", "")
		return
	}
	v.render(http.StatusOK, "account", "Your account", v.Orders)
}

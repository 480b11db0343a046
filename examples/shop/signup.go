package shop

import (
	"encoding/base64"
	"net/http"
	"net/mail"
	"strings"
)

type signupForm struct{ Name, Email, Error string }

func (s *shop) signupForm(v *visit) { v.render(http.StatusOK, "signup", "Sign up", signupForm{}) }

// signup mails a link. The name travels in it, since the shop keeps no accounts.
func (s *shop) signup(v *visit) {
	form := signupForm{Name: clip(strings.TrimSpace(v.r.FormValue("name"))), Email: v.r.FormValue("email")}
	to, err := mail.ParseAddress(form.Email)
	switch {
	case err != nil || form.Name == "":
		form.Error = "Give your name and your email address"
	case !strings.HasSuffix(strings.ToLower(to.Address), ".test"):
		form.Error = "This demo writes only to addresses that end in .test"
	}
	if form.Error != "" {
		v.render(http.StatusOK, "signup", "Sign up", form)
		return
	}
	link := "http://" + v.r.Host + "/signup/confirm?token=" + base64.RawURLEncoding.EncodeToString([]byte(form.Name))
	var body strings.Builder
	if err = pages.ExecuteTemplate(&body, "confirmation-mail", struct{ Name, Link string }{form.Name, link}); err == nil {
		err = s.send(letter{to.Address, "Confirm your address", body.String()})
	}
	if err != nil {
		v.serverError()
		return
	}
	v.render(http.StatusOK, "message", "Check your mail", "We have sent you a link.")
}

func (s *shop) confirm(v *visit) {
	name, err := base64.RawURLEncoding.DecodeString(v.r.FormValue("token"))
	if err != nil || len(name) == 0 {
		v.notFound()
		return
	}
	v.User = clip(string(name))
	v.redirect("/account", "Your address is confirmed")
}

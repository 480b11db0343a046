package shop

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"slices"
)

const cookieName = "shop_session"

// A session is all that the shop knows of one browser.
type session struct {
	User      string  `json:"user,omitempty"` // the name to greet by
	Basket    []line  `json:"basket,omitempty"`
	Orders    []order `json:"orders,omitempty"`
	LastOrder int     `json:"lastOrder,omitempty"`
	Toast     string  `json:"toast,omitempty"` // shown once, on the next page
}

// readSession returns an empty session when the cookie is missing or damaged.
func readSession(r *http.Request) session {
	cookie, err := r.Cookie(cookieName)
	if err != nil {
		return session{}
	}
	var s session
	data, err := base64.RawURLEncoding.DecodeString(cookie.Value)
	if err != nil || json.Unmarshal(data, &s) != nil {
		return session{}
	}
	s.Basket = slices.DeleteFunc(s.Basket, func(l line) bool { return l.Plant() == nil })
	return s
}

func (s session) save(w http.ResponseWriter) {
	data, _ := json.Marshal(s) // plain data always encodes
	http.SetCookie(w, &http.Cookie{
		Name: cookieName, Value: base64.RawURLEncoding.EncodeToString(data),
		Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode,
	})
}

// clip shortens a visitor's text so that the session fits in a cookie.
func clip(text string) string {
	runes := []rune(text)
	return string(runes[:min(len(runes), 60)])
}

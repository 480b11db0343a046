// Package shop is Fern & Friends, a small plant shop to point tests at.
//
// The server holds nothing but its mail. A visitor's login, basket and orders live in one
// cookie, so parallel tests never meet, even when they start from one saved
// login. The cookie is not signed: this is a demo, for loopback only.
package shop

import (
	"bytes"
	"embed"
	"html/template"
	"net/http"
	"slices"
)

// The login of the shop's first customer.
const (
	Username = "ada"
	Password = "monstera-42"
)

//go:embed templates static
var files embed.FS

var pages = template.Must(template.ParseFS(files, "templates/*.html"))

// Options configure a shop. The zero value is a shop that works.
type Options struct {
	Bugs []Bug  // the bugs to switch on
	SMTP string // the host and port of a mail server; with none, the shop keeps its mail at /mailpit
}

type shop struct {
	bugs   []Bug
	smtp   string
	outbox outbox
}

// New returns the shop's handler. It expects to be served at the root.
func New(opts Options) http.Handler {
	s := &shop{bugs: slices.Clone(opts.Bugs), smtp: opts.SMTP}
	mux := http.NewServeMux()
	mux.Handle("GET /static/", http.FileServerFS(files))
	for pattern, handle := range map[string]func(*visit){
		"GET /{$}":                         s.home,
		"GET /plants":                      s.plants,
		"GET /plants/{slug}":               s.plant,
		"GET /care":                        s.care,
		"GET /care-guide.txt":              s.careGuide,
		"GET /basket":                      s.basket,
		"POST /basket/add":                 s.add,
		"POST /basket/remove":              s.remove,
		"POST /basket/empty":               s.empty,
		"GET /checkout":                    s.checkout,
		"POST /checkout":                   s.placeOrder,
		"GET /orders/{number}":             s.order,
		"POST /orders/{number}/delete":     s.deleteOrder,
		"GET /login":                       s.loginForm,
		"POST /login":                      s.login,
		"GET /logout":                      s.logout,
		"GET /account":                     s.account,
		"GET /signup":                      s.signupForm,
		"POST /signup":                     s.signup,
		"GET /signup/confirm":              s.confirm,
		"GET /two-step":                    s.twoStepForm,
		"POST /two-step":                   s.twoStep,
		"GET /offer":                       s.offer,
		"GET /mailpit/api/v1/messages":     s.outbox.list,
		"GET /mailpit/api/v1/message/{id}": s.outbox.read,
		"POST /care/photo":                 s.uploadPhoto,
		"GET /api/plants":                  s.apiPlants,
		"GET /api/plants/{slug}":           s.apiPlant,
		"GET /api/basket":                  s.apiBasket,
		"POST /api/basket":                 s.apiAdd,
		"/":                                (*visit).notFound,
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Cache-Control", "no-store")
			r.Body = http.MaxBytesReader(w, r.Body, maxUpload)
			handle(&visit{shop: s, w: w, r: r, session: readSession(r)})
		})
	}
	return mux
}

// Has is exported for the templates.
func (s *shop) Has(bug Bug) bool { return slices.Contains(s.bugs, bug) }

// A visit is one request, with its visitor's session.
type visit struct {
	session
	shop *shop
	w    http.ResponseWriter
	r    *http.Request
}

// A page is what the templates are given.
type page struct {
	Title, User, Toast string
	Count              int
	*shop
	Data any // the template's own
}

func (v *visit) render(status int, name, title string, data any) {
	p := page{Title: title, User: v.User, Toast: v.Toast, Count: v.badge(), shop: v.shop, Data: data}
	var body bytes.Buffer
	if err := pages.ExecuteTemplate(&body, name, p); err != nil {
		http.Error(v.w, err.Error(), http.StatusInternalServerError)
		return
	}
	if v.Toast != "" {
		v.Toast = ""
		v.save(v.w)
	}
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(status)
	_, _ = body.WriteTo(v.w)
}

// redirect saves the session and sends the visitor to path, where toast shows.
func (v *visit) redirect(path, toast string) {
	v.Toast = toast
	v.save(v.w)
	http.Redirect(v.w, v.r, path, http.StatusSeeOther)
}

func (v *visit) notFound() {
	v.render(http.StatusNotFound, "message", "Page not found", "There is nothing at this address.")
}

func (v *visit) serverError() {
	v.render(http.StatusInternalServerError, "message", "Something went wrong", "Please try again later.")
}

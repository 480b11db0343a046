package dashboard

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// maxBody bounds a request's body.
const maxBody = 1 << 20

// pagePolicy lets the app load its own files and nothing else. With Trusted
// Types and no policy, the browser refuses any string as markup.
const pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// tokenPrefix starts a path that carries the token: /t/TOKEN/REST. Relative
// addresses then carry it too. A cookie would be simpler, but browsers send
// one to every port of a host, and so to the apps under test.
const tokenPrefix = "/t/"

// A guard keeps out everyone but the user.
type guard struct {
	token      string // random
	fixedToken string // the user's own; may be empty
	hosts      []string
	anyAddress bool // the server listens beyond loopback
}

func (g guard) protect(next http.Handler) http.Handler {
	return handler(func(w http.ResponseWriter, r *http.Request) error {
		h := w.Header()
		h.Set("Content-Security-Policy", pagePolicy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("X-Frame-Options", "DENY")
		h.Set("Referrer-Policy", "no-referrer")
		h.Set("Cross-Origin-Opener-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")

		token, prefix := presentedToken(r)
		switch {
		case !g.knowsHost(r.Host):
			return withStatus(http.StatusForbidden, fmt.Errorf("the dashboard does not answer to the name %q: use 127.0.0.1, or start it with --allow-host", r.Host))
		case !sameOrigin(r):
			return withStatus(http.StatusForbidden, errors.New("the dashboard takes no requests from other sites"))
		case !equalSecrets(token, g.token) && !equalSecrets(token, g.fixedToken):
			h.Set("WWW-Authenticate", "Bearer")
			return withStatus(http.StatusUnauthorized, errors.New("the token is missing or out of date: open the address that `openqa serve` printed, or send "+TokenVariable+" as a Bearer token"))
		case r.ContentLength > maxBody:
			return errTooLarge
		}
		r.Body = http.MaxBytesReader(w, r.Body, maxBody)
		http.StripPrefix(prefix, next).ServeHTTP(w, r)
		return nil
	})
}

// presentedToken returns r's token, and the part of its path that holds it.
func presentedToken(r *http.Request) (token, prefix string) {
	if rest, ok := strings.CutPrefix(r.URL.Path, tokenPrefix); ok {
		token, _, _ = strings.Cut(rest, "/")
		return token, tokenPrefix + token
	}
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token), ""
	}
	return r.URL.Query().Get("token"), ""
}

func equalSecrets(given, want string) bool {
	a, b := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(want))
	return want != "" && subtle.ConstantTimeCompare(a[:], b[:]) == 1
}

// knowsHost refuses a name that someone else's DNS could point here. The port
// is free, since tunnels and containers change it.
func (g guard) knowsHost(hostPort string) bool {
	host := (&url.URL{Host: hostPort}).Hostname()
	if addr, err := netip.ParseAddr(host); err == nil && (addr.IsLoopback() || g.anyAddress) {
		return true
	}
	named := func(name string) bool { return strings.EqualFold(name, host) }
	return named("localhost") || slices.ContainsFunc(g.hosts, named)
}

// sameOrigin reports whether r came from the app itself, from no page at all,
// or from a link to the app.
func sameOrigin(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		return strings.EqualFold(origin, "http://"+r.Host) || strings.EqualFold(origin, "https://"+r.Host)
	}
	site := r.Header.Get("Sec-Fetch-Site")
	return site != "cross-site" && site != "same-site" || r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Mode") == "navigate"
}

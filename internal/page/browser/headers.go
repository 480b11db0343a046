package browser

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/mxschmitt/playwright-go"
)

// A headerSender adds headers to the requests for some origins, and to no
// others. Playwright's own ways will not do: its extra headers go everywhere,
// and those added by a route follow a redirect to any origin.
type headerSender struct {
	headers map[string]string
	origins []string
	client  playwright.APIRequestContext // shares the context's cookies
	unsent  *atomic.Pointer[string]

	takesRedirects bool // WebKit lets no route answer with one
}

func sendHeaders(c *Context, headers map[string]string, origins []string) error {
	name := c.Browser().BrowserType().Name()
	h := &headerSender{headers: headers, origins: origins, client: c.Request(), unsent: &c.unsent, takesRedirects: name != WebKit}
	if name == Chromium {
		if err := h.watch(c.Page); err != nil {
			return err
		}
		c.OnPage(func(page playwright.Page) {
			go func() { _ = h.watch(page) }() // if it fails, route serves the page
		})
	}
	return c.Route(h.isApp, h.route)
}

func (h *headerSender) isApp(address string) bool {
	return slices.ContainsFunc(h.origins, func(origin string) bool { return strings.HasPrefix(address, origin+"/") })
}

// areIn reports whether sent, with its names in lower case, has every header.
func (h *headerSender) areIn(sent map[string]string) bool {
	for name, value := range h.headers {
		if sent[strings.ToLower(name)] != strings.TrimSpace(value) {
			return false
		}
	}
	return true
}

func (h *headerSender) addedTo(own map[string]string) map[string]string {
	all := map[string]string{}
	for _, headers := range []map[string]string{own, h.headers} {
		for name, value := range headers {
			all[http.CanonicalHeaderKey(name)] = value
		}
	}
	return all
}

// watch pauses page's requests over CDP, where each hop of a redirect is a
// request of its own.
func (h *headerSender) watch(page playwright.Page) error {
	cdp, err := page.Context().NewCDPSession(page)
	if err != nil {
		return err
	}
	cdp.On("Fetch.requestPaused", func(event map[string]any) {
		request, _ := event["request"].(map[string]any)
		sent, _ := request["headers"].(map[string]any)
		own := map[string]string{}
		for name, value := range sent {
			own[name], _ = value.(string)
		}
		var headers []map[string]any
		for name, value := range h.addedTo(own) {
			headers = append(headers, map[string]any{"name": name, "value": value})
		}
		go func() {
			_, _ = cdp.Send("Fetch.continueRequest", map[string]any{"requestId": event["requestId"], "headers": headers})
		}()
	})
	var patterns []map[string]any
	for _, origin := range h.origins {
		patterns = append(patterns, map[string]any{"urlPattern": origin + "/*"})
	}
	_, err = cdp.Send("Fetch.enable", map[string]any{"patterns": patterns})
	return err
}

// mostRedirects is the browsers' own limit.
const mostRedirects = 20

// route serves what watch cannot: a popup's first requests, and browsers
// without CDP. It makes the request itself.
func (h *headerSender) route(route playwright.Route) {
	if h.areIn(route.Request().Headers()) {
		_ = route.Fallback()
		return
	}
	if r := route.Request(); hidesBody(r) {
		why := fmt.Sprintf("%s %s was not sent: this browser does not hand over its body, so `headers` cannot be added to it", r.Method(), r.URL())
		h.unsent.Store(&why)
		_ = route.Fulfill(playwright.RouteFulfillOptions{Status: new(http.StatusNotImplemented), ContentType: new("text/plain"), Body: why})
		return
	}
	answer, err := h.fetch(route)
	if err == nil {
		err = route.Fulfill(answer)
	}
	if err != nil {
		_ = route.Abort()
	}
}

// hidesBody reports whether r has a body that Playwright cannot read, as over
// WebDriver BiDi. To send it on with headers would let them follow a redirect to any site.
func hidesBody(r playwright.Request) bool {
	body, _ := r.PostDataBuffer()
	length, _ := strconv.Atoi(r.Headers()["content-length"])
	return len(body) == 0 && length > 0
}

// Unsent says which request the context has held back, and why, or returns "".
func (c *Context) Unsent() string {
	if why := c.unsent.Load(); why != nil {
		return *why
	}
	return ""
}

// fetch returns the answer to a routed request. No route sees the next hop of
// a redirect, so it leaves to the browser only those that need no headers.
func (h *headerSender) fetch(route playwright.Route) (playwright.RouteFulfillOptions, error) {
	request := route.Request()
	own, method := request.Headers(), request.Method()
	body, _ := request.PostDataBuffer()
	response, err := route.Fetch(playwright.RouteFetchOptions{Headers: h.addedTo(own), MaxRedirects: new(0)})
	delete(own, "cookie") // the context adds those of each hop
	for hops := 0; err == nil; hops++ {
		to := redirectOf(response)
		if status := response.Status(); status == http.StatusSeeOther || status < http.StatusSeeOther && method == http.MethodPost {
			method, body = http.MethodGet, nil
		}
		switch {
		case to == "":
			return playwright.RouteFulfillOptions{Response: response}, nil
		case request.IsNavigationRequest() && method == http.MethodGet: // a route does see a refresh
			return playwright.RouteFulfillOptions{ContentType: new("text/html"), Body: "", Headers: map[string]string{"Refresh": "0;url=" + to}}, nil
		case !h.isApp(to) && h.takesRedirects:
			return playwright.RouteFulfillOptions{Status: new(response.Status()), Body: "", Headers: map[string]string{"Location": to}}, nil
		case hops == mostRedirects:
			return playwright.RouteFulfillOptions{}, errors.New("too many redirects")
		}
		options := playwright.APIRequestContextFetchOptions{Method: &method, MaxRedirects: new(0), Headers: own}
		if body != nil {
			options.Data = body
		} else {
			delete(own, "content-type")
			delete(own, "content-length")
		}
		if h.isApp(to) {
			options.Headers = h.addedTo(own)
		} else {
			delete(own, "authorization")
		}
		response, err = h.client.Fetch(to, options)
	}
	return playwright.RouteFulfillOptions{}, err
}

// redirectOf returns the address that response leads on to, or "".
func redirectOf(response playwright.APIResponse) string {
	from, err := url.Parse(response.URL())
	location := response.Headers()["location"]
	if err != nil || location == "" || response.Status()/100 != 3 {
		return ""
	}
	to, err := from.Parse(location)
	if err != nil {
		return ""
	}
	to.Path = cmp.Or(to.Path, "/")
	return to.String()
}

package browser

import (
	"net/http"
	"slices"
	"strings"

	"github.com/mxschmitt/playwright-go"
)

// A headerSender adds headers to the requests for some origins, and to no
// others. Playwright's own ways will not do: its extra headers go everywhere,
// and those added by a route follow a redirect to any origin.
type headerSender struct {
	headers map[string]string
	origins []string
}

func sendHeaders(c *Context, headers map[string]string, origins []string) error {
	h := &headerSender{headers: headers, origins: origins}
	if c.Browser().BrowserType().Name() == Chromium {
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

// route serves what watch cannot: a popup's first requests, and browsers
// without CDP. It makes the request itself, and follows no redirect.
func (h *headerSender) route(route playwright.Route) {
	request := route.Request()
	if h.areIn(request.Headers()) {
		_ = route.Fallback()
		return
	}
	response, err := route.Fetch(playwright.RouteFetchOptions{Headers: h.addedTo(request.Headers()), MaxRedirects: new(0)})
	if err != nil {
		_ = route.Abort()
		return
	}
	answer := playwright.RouteFulfillOptions{Response: response}
	if to := response.Headers()["location"]; to != "" && response.Status()/100 == 3 && request.IsNavigationRequest() &&
		(request.Method() == http.MethodGet || response.Status() < http.StatusTemporaryRedirect) {
		// No route sees the next hop of a redirect, but it does see a refresh.
		answer = playwright.RouteFulfillOptions{ContentType: new("text/html"), Body: "", Headers: map[string]string{"Refresh": "0;url=" + to}}
	}
	_ = route.Fulfill(answer)
}

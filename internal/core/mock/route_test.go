package mock

import (
	"strings"
	"testing"
)

func TestRoutes(t *testing.T) {
	const app = "http://app.test:3000"
	for route, requests := range map[string][2]string{ // those that it names, and those that it does not
		"/api/plants":            {"/api/plants /api/plants/ /api/plants?q=1 https://api.test/api/plants", "/api/plants/1 /v2/api/plants /api/plant /?next=/api/plants"},
		"get /":                  {"/ /?a=1", "/a"},
		"POST /a":                {"", "/a"},
		"/api/*":                 {"/api/a /api/a.b", "/api/a/b /apis"},
		"/api/**":                {"/api /api/a/b", "/apis"},
		"**/api/{a,b}":           {"/api/a /v1/api/b", "/api/c /myapi/a"},
		"/a/**/z*":               {"/a/z /a/b/c/zz", "/az /a/z/b"},
		"/a?q=fern+x&page":       {"/a?page=2&q=fern%20x&b=1", "/a?q=fern+x /a?q=fern&page=1"},
		"/a?*":                   {"/a?b=1", "/ab"},
		"/grün/%2A":              {"/gr%C3%BCn/*", "/gr%C3%BCn/a"},
		"http://APP.test:3000/a": {"/a", "http://app.test/a"},
		"https://cdn.test:443":   {"https://cdn.test/ https://cdn.test/a/b", "https://cdn.test.evil.test/"},
		"stats.test":             {"https://stats.test/a https://www.stats.test:8/", "https://mystats.test/a"},
		"api/plants":             {"/api/plants /v1/api/plants", "/myapi/plants"},
		"*.png":                  {"/a/b.png", "/a/b.pngs"},
		"/a(1)/[b]+":             {"/a(1)/[b]+", "/a1/bb"},
	} {
		r, err := ParseRoute(route)
		if err != nil {
			t.Fatal(err)
		}
		for i, list := range requests {
			for address := range strings.FieldsSeq(list) {
				if address[0] == '/' {
					address = app + address
				}
				if want := i == 0; r.Matches("GET", address) != want {
					t.Errorf("%s names GET %s: want %t", route, address, want)
				}
			}
		}
	}
}

package builtin

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mxschmitt/playwright-go"
	"golang.org/x/sync/errgroup"

	"github.com/openqa-go/openqa/internal/core/lexicon"
	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/runtime/tool"
)

//go:embed js/links.js
var linksScript string

const (
	linksAtOnce  = 6
	linksAtMost  = 200
	maxRedirects = 10
)

// DeadLinksNote titles the note whose Data lists the addresses that check_links found dead.
const DeadLinksNote = "Dead addresses"

type linksArgs struct {
	External bool     `json:"external,omitempty" jsonschema:"also try other origins"`
	Ignore   []string `json:"ignore,omitempty" jsonschema:"regular expressions for addresses to leave out"`
	Max      int      `json:"max,omitempty" jsonschema:"the most addresses to try; 200 by default"`
}

type link struct {
	URL, Text     string
	Image, Broken bool
	Acts          bool // it matches lexicon.CommandMarkup
}

func init() {
	tool.Register(tool.Info{
		Name: "check_links", Category: tool.Assertion, Cues: []string{"links", "images", "pictures"}, Timeout: 2 * time.Minute,
		Short: "Check that no link or image on the page is dead.",
	}, checkLinks)
}

func checkLinks(ctx context.Context, call *tool.Call, args linksArgs) tool.Outcome {
	ignore, err := regexp.Compile(cmp.Or(strings.Join(args.Ignore, "|"), `^$`))
	if err != nil {
		return invalid(err)
	}
	all, err := evaluate[[]link](call.Page, linksScript, "links", strconv.Quote(lexicon.CommandMarkup))
	if err != nil {
		return tool.Critical(tool.UnsupportedPage, "%v", err)
	}
	origin := literal.Origin(call.Page.URL())
	mayTry := func(u *url.URL) bool {
		_, refused := call.URL(u.String())
		own := literal.Origin(u.String()) == origin
		return strings.HasPrefix(u.Scheme, "http") && refused == nil && (own || args.External) && !ignore.MatchString(u.String())
	}
	links, spared := sortOut(all, mayTry)
	if len(spared) > 0 {
		call.Note("Not tried, as they read as commands", strings.Join(spared, "\n"))
	}
	tried := links[:min(len(links), cmp.Or(max(args.Max, 0), linksAtMost))]
	dead := make([]string, len(tried))
	var group errgroup.Group
	group.SetLimit(linksAtOnce)
	for i, l := range tried {
		group.Go(func() error {
			if why := whyDead(call, l, mayTry); why != "" && ctx.Err() == nil {
				dead[i] = fmt.Sprintf("%s (%q): %s", l.URL, l.Text, why)
			}
			return nil
		})
	}
	_ = group.Wait() // the goroutines return no error
	var addresses []string
	for i, why := range dead {
		if why != "" {
			addresses = append(addresses, tried[i].URL)
		}
	}
	switch dead = slices.DeleteFunc(dead, func(s string) bool { return s == "" }); {
	case len(dead) > 0:
		call.Data(DeadLinksNote, addresses)
		return tool.Failure("%d of %d links and images are dead:%s", len(dead), len(tried), listed(dead))
	case len(tried) == 0:
		return tool.CannotVerify("the page has no link or image to try")
	case len(tried) < len(links):
		return tool.CannotVerify("only %d of %d links and images were tried; raise max", len(tried), len(links))
	}
	if len(spared) > 0 {
		return tool.Success("%d links and images are alive; not tried, as they read as commands: %d", len(tried), len(spared))
	}
	return tool.Success("%d links and images are alive", len(tried))
}

// sortOut returns the links to try, each address once, and the addresses that
// are spared because merely fetching them may act, as "Log out" does.
func sortOut(all []link, mayTry func(*url.URL) bool) (links []link, spared []string) {
	for _, l := range all {
		address, fragment, _ := strings.Cut(l.URL, "#")
		u, err := url.Parse(address)
		if err != nil || !mayTry(u) || slices.Contains(spared, address) {
			continue
		}
		same := func(other link) bool { return other.URL == address }
		isCommand := !l.Image && (l.Acts || lexicon.IsCommand(l.Text, address))
		switch scripted := address != l.URL && fragment == ""; { // href="#" says nothing of the address
		case isCommand && scripted:
		case isCommand:
			links, spared = slices.DeleteFunc(links, same), append(spared, address)
		case !slices.ContainsFunc(links, same):
			l.URL = address
			links = append(links, l)
		}
	}
	return links, spared
}

// whyDead follows l with the browser's cookies for as long as it stays on
// addresses that may be tried.
func whyDead(call *tool.Call, l link, mayTry func(*url.URL) bool) string {
	address, _ := url.Parse(l.URL) // it has been parsed before
	for range maxRedirects {
		response, err := call.Page.Request().Get(address.String(), playwright.APIRequestContextGetOptions{
			MaxRedirects: new(0), Timeout: new(float64(max(call.Settings.Wait, 15*time.Second).Milliseconds())),
		})
		if err != nil {
			return firstLine(err)
		}
		status, location := response.Status(), response.Headers()["location"]
		_ = response.Dispose()
		switch {
		case status >= 400:
			return fmt.Sprint("status ", status)
		case l.Broken:
			return "it does not load as a picture"
		case status/100 != 3 || location == "":
			return ""
		}
		if address, err = address.Parse(location); err != nil {
			return "it redirects to " + location
		}
		if !mayTry(address) || lexicon.IsCommand("", address.String()) {
			return ""
		}
	}
	return "it redirects without end"
}

package explore

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/openqa-go/openqa/internal/author/survey"
	"github.com/openqa-go/openqa/internal/core/lexicon"
	"github.com/openqa-go/openqa/internal/core/prose"
)

// A Reason says why the crawl did not follow a link.
type Reason string

// The reasons, as they are printed after a count.
const (
	LeftCommand  Reason = "reading as a command"
	LeftOutside  Reason = "leading to another site"
	LeftFile     Reason = "leading to a file"
	LeftAlike    Reason = "like one that was followed"
	LeftTooDeep  Reason = "beyond --depth"
	LeftOverflow Reason = "beyond --max-pages"
)

var reasons = []Reason{LeftCommand, LeftOutside, LeftFile, LeftAlike, LeftTooDeep, LeftOverflow}

// A LeftLink is an address that the crawl saw and did not open.
type LeftLink struct {
	Name string `json:"name"`
	URL  string `json:"url"`
	Why  Reason `json:"why"`
}

var (
	fileName = regexp.MustCompile(`(?i)\.(pdf|zip|gz|tgz|tar|bundle|csv|xlsx?|docx?|txt|json|xml|rss|atom|png|jpe?g|gif|svg|webp|ico|mp[34]|webm|exe|dmg|js|css)$`)
	logout   = regexp.MustCompile(`(?i)(log|sign)[ _-]?(out|off)`)
)

// barred returns why link may not be opened, or "" if it may. Even when
// commands are allowed, the crawl keeps its login.
func (x *explorer) barred(link survey.Link) Reason {
	switch {
	case !x.isOwn(link.URL):
		return LeftOutside
	case logout.MatchString(link.Name + " " + route(link.URL)):
		return LeftCommand
	case !x.options.AllowDestructive && (link.Acts || lexicon.IsCommand(link.Name, route(link.URL))):
		return LeftCommand
	}
	return ""
}

func (x *explorer) mayFollow(link survey.Link) bool { return x.barred(link) == "" }

// addressOf returns link's address without a fragment that only scrolls.
func (x *explorer) addressOf(link survey.Link) string {
	if x.isOwn(link.URL) {
		return x.result.BaseURL + route(link.URL)
	}
	return link.URL
}

// leave notes that link is not followed.
func (x *explorer) leave(link survey.Link, why Reason) {
	x.left = append(x.left, LeftLink{Name: link.Name, URL: x.addressOf(link), Why: why})
}

// countLeft puts in the Result, each once, the addresses that were left and never opened.
func (x *explorer) countLeft() {
	counts, listed := map[Reason]int{}, map[string]bool{}
	for _, link := range x.left {
		if !x.opened[link.URL] && !listed[link.URL] {
			listed[link.URL] = true
			counts[link.Why]++
			x.result.Left = append(x.result.Left, link)
		}
	}
	var parts []string
	for _, why := range reasons {
		if counts[why] > 0 {
			parts = append(parts, fmt.Sprint(counts[why], " ", why))
		}
	}
	if len(parts) > 0 {
		x.note("The crawl left %s: %s.", prose.Count(len(listed), "link"), strings.Join(parts, ", "))
	}
}

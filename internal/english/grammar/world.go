package grammar

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/mock"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// The steps about what is around the page: its requests, what the browser
// keeps, the clock and the mail. They are tried before all others.

const (
	areaWords = `(local storage|localstorage|local-storage) +kind=LOCAL|(session storage|sessionstorage|session-storage) +kind=SESSION`
	entry     = `[item|key|entry|value]`
	cookie    = `$the (cookie [named|called] <stored>|<stored> cookie)`
	clock     = `[the] ([browser|browser's|system|page's] clock|(browser|browser's|system) (time|date|date and time))`

	newOnly   = `[(new|further|more) +waits]`
	request   = `([<method>] [api|http|network] (request|requests|call|calls)|<method>)`
	addressed = `(to|for) <route>`
	carrying  = `[[,] (containing|with|(that|which) contains|with (a|the) body containing|whose body contains) <parts>]`
	made      = `($is|(should|must) [$not] have been) (sent|made)`
	lately    = `[since the last action +waits]`
	response  = `[the|a] [<method>] [api] response (from|of|to|for) [<method>] <route>`

	email     = `(email|e-mail|mail|emails|e-mails)`
	subject   = `[with [the|a] subject [line] [containing +match=contains] <literal>|(titled|whose subject is) <literal>|whose subject contains <literal> +match=contains]`
	delivered = `($is|(should|must) [$not] have been) (sent|delivered)`
)

// storageItem returns the words for an item of either storage, and gives the operation that one's kind.
func storageItem(local, session plan.Kind) (item, area string) {
	area = `[the] (` + strings.NewReplacer("LOCAL", string(local), "SESSION", string(session)).Replace(areaWords) + `)`
	return `(` + area + ` ` + entry + ` <stored>|$the ` + entry + ` <stored> ` + entry + ` (in|from|of) ` + area + `|[the] <stored> ` + area + ` ` + entry + `)`, area
}

var (
	setItem, setArea         = storageItem(plan.SetLocalStorage, plan.SetSessionStorage)
	checkedItem, checkedArea = storageItem(plan.CheckLocalStorage, plan.CheckSessionStorage)
)

var worldActions = []rule{
	{plan.SetCookie, `set~ (` + cookie + `|` + setItem + `) (to|=|with [the] value) (<literal>|<datum>)`, nil},
	{plan.SetCookie, `(add~|create~) ` + cookie + ` with [the] value (<literal>|<datum>)`, nil},
	{plan.SetLocalStorage, `set~ $the ` + entry + ` <stored> to (<literal>|<datum>) in ` + setArea, nil},
	{plan.SetCookie, `(delete~|remove~|clear~|unset) (` + cookie + `|` + setItem + `) +not`, nil},
	{plan.GoOffline, `go~ offline|(take~|set~|put~) the (browser|network) offline|(disconnect~ [from]|turn~ off) the (network|internet)`, nil},
	{plan.GoOnline, `(go~|come~) [back] online [again]|(bring~|set~|put~) the (browser|network) [back] online|(reconnect~ [to]|turn~ on) the (network|internet)`, nil},
	{plan.Screenshot, `(take~|capture~|grab~) [a] screenshot [of $page] [(named|called) <literal>]`, nil},

	{plan.SetClock, `(set~|change~) ` + clock + ` to <moment>`, nil},
	{plan.AdvanceClock, `(advance~|fast-forward~|fast forward) (` + clock + `|[the] time) [by] <span>|(move~|put~|set~|turn~|wind~) ` + clock + ` (forward|ahead) [by] <span>`, nil},
	{plan.AdvanceClock, `let <span> pass on ` + clock, nil},

	{plan.CheckResponse, `wait~ (for|until) ` + response + ` [to (arrive|come)|arrives|comes] +waits`, nil},
	{plan.CheckResponse, `wait~ for [the] [<method>] <route> response +waits|wait~ for [the] ` + request + ` ` + addressed + ` to (finish|complete|be answered) +waits`, nil},
	{plan.CheckRequest, `wait~ for $the ` + request + ` ` + addressed + ` ` + carrying + ` +waits`, nil},

	{plan.OpenEmail, `(open~|read~) $the [latest|last|newest|(new|next) +waits] ` + email + ` ([sent] to|for) <recipient> ` + subject, nil},
	{plan.OpenEmail, `(open~|read~) $the [latest|last|newest|(new|next) +waits] ` + email + ` ` + subject + ` [sent] to <recipient>`, nil},
	{plan.CheckEmail, `wait~ for $the [(new|next) +waits] ` + email + ` (to|for) <recipient> ` + subject, nil},
}

const (
	some  = `([a|an|the]|no +not|another +waits) ` + newOnly
	tally = `$bound <tally> ` + newOnly
)

var worldChecks = []rule{
	{plan.CheckCookie, `[the value of] (` + cookie + `|` + checkedItem + `) ($compares (<literal>|<datum>)|$matches <regexp>|$has [the] value [of] (<literal>|<datum>))`, nil},
	{plan.CheckCookie, `(` + cookie + `|` + checkedItem + `) ($is (set|present|(absent|missing|unset) +not|(gone|removed|deleted) +not +waits)|$does exist!) +match=present`, nil},
	{plan.CheckCookie, `(there $is [no +not] ` + cookie + `|no +not ` + cookie + ` (is set|exists)|` + checkedArea + ` $has [no +not] $the (item|key|entry) <stored>) +match=present`, nil},

	{plan.CheckRequest, `(` + some + `|` + tally + `) ` + request + ` ` + addressed + ` ` + carrying + ` ` + made + ` ` + carrying + ` ` + lately, deniedOnce},
	{plan.CheckRequest, `(` + some + `|` + tally + `) ` + request + ` ` + carrying + ` ` + made + ` to <route> ` + carrying + ` ` + lately, deniedOnce},
	{plan.CheckRequest, `(there $is|$page $does (send!|make!)) (` + some + `|` + tally + `) ` + request + ` ` + addressed + ` ` + carrying + ` ` + lately, deniedOnce},
	{plan.CheckResponse, response + ` ($has [the|a] status [code] [of]|status $equals|$is [a]) <status>|the status [code] of ` + response + ` $equals <status>`, nil},

	{plan.CheckEmail, some + ` ` + email + ` ` + subject + ` ` + delivered + ` to <recipient> ` + subject, nil},
	{plan.CheckEmail, some + ` ` + email + ` to <recipient> ` + subject + ` ` + delivered, nil},
	{plan.CheckEmail, `<recipient> ($does (receive!|get!)|$has [$not] received) ` + some + ` ` + email + ` ` + subject, nil},
}

// deniedOnce refuses "2 requests were not sent", which has two readings.
func deniedOnce(m parts) plan.Plan {
	if m.Not && m.Value != "" {
		return nil
	}
	return only(m)
}

// readStored reads the name of a cookie or of an item.
func readStored(s span, m parts) (_ parts, ok bool) {
	m.Name, ok = s.literal()
	return m, ok && m.Name != ""
}

func readMethod(s span, m parts) (parts, bool) {
	method := strings.ToUpper(s.first().Text)
	ok := m.Name == "" && slices.Contains(mock.Methods, method)
	m.Name = method
	return m, ok
}

// readRoute reads an address or a glob, and never the name in `A request to "Ann" was sent`.
func readRoute(s span, m parts) (parts, bool) {
	text := s.first().Text
	if method, address, _ := strings.Cut(text, " "); m.Name == "" && slices.Contains(mock.Methods, method) {
		m.Name, text = method, address
	}
	_, isURL := s.url()
	isGlob := !strings.Contains(text, " ") && strings.ContainsAny(text, "/*")
	m.Name = strings.TrimSpace(m.Name + " " + text)
	return m, isURL || isGlob
}

// readParts adds to the texts that a request must contain.
func readParts(s span, m parts) (parts, bool) {
	list, ok := listSlot(span.literal).read(s, m)
	m.Values = slices.Concat(m.Values, list.Values)
	return m, ok && !list.either
}

func readTally(s span, m parts) (_ parts, ok bool) {
	m.Value, ok = s.count()
	return m, ok && s.first().Word != "no"
}

// readRecipient reads an email address, and never the name in `Open the email to "Ann"`.
func readRecipient(s span, m parts) (parts, bool) {
	m.Name = s.first().Text
	return m, strings.Contains(m.Name, "@") || s.first().HasPlaceholder()
}

// moment returns any quotation, so that a wrong one gets an error and not a model.
func (s span) moment() (string, bool) {
	if text, ok := s.literal(); ok {
		return text, true
	}
	_, err := literal.Moment(s.source(), time.Now())
	return s.source(), err == nil
}

// timeSpan returns a length of time with its numbers in digits. Like moment, it takes one that is plainly meant and wrong.
func (s span) timeSpan() (string, bool) {
	if text, ok := s.literal(); ok {
		return text, true
	}
	var words []string
	for _, t := range s.words() {
		word := t.Text
		if n, ok := wording.Cardinal(t.Word); ok {
			word = strconv.Itoa(n)
		} else if t.Word == "a" || t.Word == "an" {
			word = "1"
		}
		words = append(words, word)
	}
	text := strings.Replace(strings.Join(words, " "), "half 1 ", "0.5 ", 1)
	sample, _ := placeholder.Replace(text, func(string, string) (string, error) { return "1", nil })
	_, err := literal.Span(sample)
	return text, err == nil || len(words) <= 2 && signedNumber().MatchString(words[0])
}

var signedNumber = lazily(`^-?\d`)

// Vet returns what is wrong with a value that text spells out for the clock, or
// with the address of a request, where that shows without running it.
func Vet(text string, declared wording.Declared) error {
	if !mayNeedVetting().MatchString(text) {
		return nil
	}
	p, _ := Parse(text, declared)
	for _, op := range p {
		if len(placeholder.Find(op.Name+op.Value)) > 0 {
			continue
		}
		var err error
		switch op.Kind {
		case plan.SetClock:
			_, err = literal.Moment(op.Value, time.Now())
		case plan.AdvanceClock:
			_, err = literal.Span(op.Value)
		case plan.CheckRequest, plan.CheckResponse:
			_, err = mock.ParseRoute(op.Name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// mayNeedVetting spares most steps the cost of parsing.
var mayNeedVetting = lazily(`(?i)clock|advance|forward|browser|system|request|response`)

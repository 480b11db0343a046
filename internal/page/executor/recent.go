package executor

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// What has come and gone since the last action. See js/recent.js.

// recent is a tab's history since the last action.
type recent struct {
	Before    string    // the text that showed when the action began
	Changed   []string  // the texts of the elements that have changed
	Glimpses  []glimpse // what has showed, whether or not it still does
	OnlyError bool      // the page shows an error, and next to nothing else
	Crashed   bool      // that error is the page's own failure
	Bare      bool      // it shows nothing but headings, controls and an empty table or list
	Loading   bool      // it shows nothing but headings, controls and a spinner, a skeleton or "Loading"
	Appeared  bool      // the element that was asked about is new
}

// A glimpse is something that showed for a while.
type glimpse struct {
	Text         string
	Role         string // alert, status or dialog, if it is one
	Within       bool   // it lay in the element that was asked about
	InRow        bool   // it was data: it lay in a row, an item, a card or a whole view, or it had been typed
	Asks         bool   // it was a dialog with something to use
	Unconfirmed  bool   // a request was unanswered when it showed
	Gone         bool
	Replaced     bool // its element says something else now
	Error        int  // how surely it is an error message
	FirstHTML    bool // it came with the document
	AfterFailure bool // a request had failed by then, so it answers that
}

// eachFrame calls visit for the frames that have a document. Only the main frame's error counts.
func (e *Executor) eachFrame(ctx context.Context, visit func(context.Context, playwright.Frame) error) error {
	page := e.Page()
	for _, frame := range page.Frames() {
		if frame == page.MainFrame() {
			if err := visit(ctx, frame); err != nil {
				return err
			}
		} else if frame.URL() != "" && !frame.IsDetached() {
			brief, cancel := context.WithTimeout(ctx, frameBound)
			_ = visit(brief, frame)
			cancel()
		}
	}
	return nil
}

// markFrames tells the libraries of all frames but except that an action begins.
func (e *Executor) markFrames(ctx context.Context, except playwright.Frame) error {
	e.beforeTouch(ctx)
	return e.eachFrame(ctx, func(ctx context.Context, frame playwright.Frame) (err error) {
		if frame != except {
			_, err = ask[*none](ctx, e, frame, "mark", none{})
		}
		if errors.Is(err, errStale) {
			return nil
		}
		return err
	})
}

func (e *Executor) recent(ctx context.Context, about element) (all recent, err error) {
	err = e.eachFrame(ctx, func(ctx context.Context, frame playwright.Frame) error {
		if !e.Shows(ctx, frame) {
			return nil
		}
		r, err := ask[recent](ctx, e, frame, "recent", byID{about.id}) // no other frame knows the number
		all.Before, all.Changed, all.Glimpses = all.Before+"\n"+r.Before, append(all.Changed, r.Changed...), append(all.Glimpses, r.Glimpses...)
		if all.Appeared = all.Appeared || r.Appeared; frame.ParentFrame() == nil {
			all.OnlyError, all.Crashed, all.Bare, all.Loading = r.OnlyError, r.Crashed, r.Bare, r.Loading
		}
		return err
	})
	for _, message := range e.events.alerts() {
		all.Glimpses = append(all.Glimpses, glimpse{Text: message, Role: "alert", AfterFailure: true, Error: gradeOfAlert(message)})
	}
	return all, err
}

// goneMessages returns the toasts and alerts of the page that came and went since the last action.
func (e *Executor) goneMessages(ctx context.Context) (messages []string) {
	r, _ := e.recent(ctx, element{}) // a page that cannot be asked has none to tell of
	for _, g := range r.Glimpses {
		if g.Gone && g.Role != "" {
			messages = append(messages, textmatch.Fold(g.Text))
		}
	}
	return slices.Compact(messages)
}

// A sought is what a check of presence or absence looks for, as far as a text can tell.
type sought struct {
	text   operation // a check of a text, which is negated if the check is an absence
	roles  []string  // it must have one of these, if there are any
	grade  int       // of the error that it must be
	within bool      // it must lie in the check's subject
}

// noticeRoles gives the roles of the glimpses that people call by each role.
var noticeRoles = map[string][]string{
	"alert": {"alert", "status"}, "status": {"alert", "status"}, plan.RoleToast: {"alert", "status", "toast"}, "dialog": {"dialog"}, "alertdialog": {"dialog"},
}

// soughtBy returns nil for a check that is not about whether something shows.
func soughtBy(o *operation) *sought {
	s, t := &sought{text: *o}, o.Target
	s.text.Kind, s.text.Not = plan.CheckText, o.IsAbsence()
	switch {
	case o.Kind == plan.CheckError:
		s.grade, s.within = errorSought(o), t != nil
	case o.Kind == plan.CheckText && (textmatch.ComparesNumbers(o.Match) || o.Value == ""):
		return nil
	case o.Kind == plan.CheckText && t == nil:
	case o.Kind == plan.CheckText && isBare(t, "alert", "status", plan.RoleToast):
		s.roles = noticeRoles[t.Role]
	case o.Kind == plan.CheckText && slices.Contains([]plan.Match{plan.Shows, plan.Contains}, o.Match):
		s.within = true
	case o.Kind == plan.CheckVisible || o.Kind == plan.CheckCount && o.Match == plan.Equals && o.Value == "0":
		s.text.Match, s.text.Value, s.roles = plan.Shows, cmp.Or(t.Name, t.Text), noticeRoles[t.Role]
		rest := *t
		rest.Role, rest.Name, rest.Text = "", "", ""
		switch isNarrowed := rest.String() != new(plan.Target).String(); {
		case isNarrowed || t.Role != "" && s.roles == nil:
			s.roles = []string{} // no glimpse can stand for it
		case t.Role == "alert" && o.IsAbsence() && s.text.Value == "":
			s.roles = []string{"alert"}
		case t.Role == "" && t.Name != "":
			s.text.Match = plan.Equals
		}
	default:
		return nil
	}
	return s
}

// isIn reports whether text, or a line of it, is what is sought.
func (s *sought) isIn(text string) bool {
	if s.text.Value == "" {
		return strings.TrimSpace(text) != ""
	}
	v, err := compare(&s.text, append(strings.FieldsFunc(text, endsPiece), text))
	return err == nil && v.held != s.text.Not
}

// wasIn reports whether the words that are sought showed in before, in any case or form.
func (s *sought) wasIn(before string) bool {
	loose := *s
	if loose.text.Not = true; s.text.Match != plan.Regexp && (!s.text.Not || s.text.Match != plan.Contains) {
		loose.text.Match = plan.Shows
	}
	return s.text.Value != "" && loose.isIn(before)
}

func endsPiece(r rune) bool { return r == '\n' || r == '\t' }

// glimpsed returns what showed since the last action, is what is sought, and did not show before.
func (s *sought) glimpsed(r recent) []glimpse {
	if len(r.Glimpses) == 0 || s.wasIn(r.Before) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.Glimpses), func(g glimpse) bool {
		wrongKind := s.roles != nil && !slices.Contains(s.roles, g.Role) || g.Error < s.grade
		return wrongKind || s.within && !g.Within || !s.isIn(g.Text)
	})
}

// answersFailure reports whether the page has said something since a request failed.
func (r recent) answersFailure() bool {
	return slices.ContainsFunc(r.Glimpses, func(g glimpse) bool { return g.AfterFailure })
}

// explainsFailure reports whether that was a message, and not data or word that there is none.
func (r recent) explainsFailure() bool {
	return slices.ContainsFunc(r.Glimpses, func(g glimpse) bool {
		return g.AfterFailure && !emptiness.MatchString(g.Text) && (g.Role != "" || g.Error > 0 || !g.InRow)
	})
}

// broughtUp reports whether what a check has just found is the last action's doing.
func (r recent) broughtUp(o *operation, v verdict) bool {
	switch s := soughtBy(o); {
	case s == nil:
		return v.fresh || r.Appeared
	case o.Kind == plan.CheckText:
		return slices.ContainsFunc(r.Changed, s.isIn) && !s.wasIn(r.Before)
	default:
		return r.Appeared && !s.wasIn(r.Before)
	}
}

var (
	// emptiness matches what a page says in place of data that has not arrived.
	emptiness = regexp.MustCompile(`(?i)^(no|nothing)\b|^0 \pL|\bempty\b`)

	// progress matches a line that tells of work in hand: "Saving", "Please wait...".
	progress = regexp.MustCompile(`(?i)^\W*(\pL{2,}ing|please wait|in progress|one moment)\b|(…|\.\.\.|\bin progress)$`)

	// standing matches the labels of a toggle that only sound like that.
	standing = regexp.MustCompile(`(?i)^\W*(following|watching|attending|going)[^\pL.…]*$`)
)

func tellsOfProgress(line string) bool {
	return progress.MatchString(line) && !standing.MatchString(line)
}

// isMessage reports whether what is sought in g was said to the user, and was
// not data that the page showed until it knew better.
func (s *sought) isMessage(g glimpse) bool {
	text := strings.ToLower(textmatch.Fold(s.text.Value))
	for line := range strings.FieldsFuncSeq(g.Text, endsPiece) {
		if line = strings.ToLower(textmatch.Fold(line)); tellsOfProgress(line) && strings.Contains(line, text) {
			if begins := strings.HasPrefix(strings.TrimLeftFunc(line, isNotLetter), text); begins || g.Role == "" {
				return begins // "Searching for Fern" does not show a fern
			}
		}
	}
	if g.Unconfirmed && g.Replaced { // it ran ahead of the answer, which may be a refusal with any status
		return false
	}
	isData := g.FirstHTML || g.InRow || emptiness.MatchString(text) || g.Unconfirmed && numerals.MatchString(text)
	return g.Role != "" || !isData
}

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) }

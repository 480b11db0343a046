package executor

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/plan"
)

// frameBound is how long a child frame gets to answer before it counts as loading.
const frameBound = 3 * time.Second

// A purpose is what an element is wanted for, which decides what can match.
type purpose string

const (
	toClick    purpose = "click"
	toPoint    purpose = "point"
	toFill     purpose = "fill"
	toChoose   purpose = "choose"
	asOption   purpose = "option"
	toTick     purpose = "tick"
	toUpload   purpose = "file"
	toExpand   purpose = "expand"
	asField    purpose = "field"
	asControl  purpose = "control"
	asSubject  purpose = "subject"
	asScope    purpose = "scope"
	asPresence purpose = "presence"
	toCount    purpose = "count"
)

// A query is the argument of the library's probe.
type query struct {
	Target  *plan.Target `json:"target,omitempty"`
	Purpose purpose      `json:"purpose"`
	Reading reading      `json:"reading"`
	Step    string       `json:"step"`
	Skip    []int64      `json:"skip,omitempty"`
	Beside  int64        `json:"beside,omitempty"`  // the dropdown among whose options to look
	Absence bool         `json:"absence,omitempty"` // the check would hold on an empty page
	Drawn   bool         `json:"drawn,omitempty"`   // the element is only looked at, so a transparent one will not do
	Valued  bool         `json:"valued,omitempty"`  // one value will be read of the match
	Explain bool         `json:"explain,omitempty"`
	Endless bool         `json:"-"`               // a list that loads more at its end may be scrolled for the target
	Seeks   string       `json:"seeks,omitempty"` // any part of the page that shows this will do for its text

	UnderPopups bool         `json:"underPopups,omitempty"` // the page is read as if no dialog or menu were open
	Members     *memberQuery `json:"members,omitempty"`
	Picked      []int64      `json:"picked,omitempty"` // the elements that hold the Target's highest and lowest values
}

type reading struct {
	Text      bool   `json:"text,omitempty"`
	State     string `json:"state,omitempty"`
	Attribute string `json:"attribute,omitempty"`
	Style     string `json:"style,omitempty"`
	Expected  string `json:"expected,omitempty"`
	Entry     bool   `json:"entry,omitempty"`
	Looks     bool   `json:"looks,omitempty"`
	Details   bool   `json:"details,omitempty"`
	Content   bool   `json:"content,omitempty"` // its tables, lists and content come before the whole page
}

// A sighting is one look at the page.
type sighting struct {
	At        []string // the path to the scope that Matches are for, when it was not found once
	Count     int
	IDs       []int64
	Matches   []*match // the first few
	Nearest   []plan.Fingerprint
	NearNames []string // with which the lost part of the target would be found
	Unseen    string   // why what has that name cannot be seen
	SetAside  string   `json:"-"` // why the one match of the step's words was not taken
	Unrest    unrest
	Blank     bool
	InPart    bool     // the matches are of a list that draws only the rows that are scrolled to
	Unread    []string // words that show and are no text, for an absence on the whole page
	FreshText []string // of what changed since the last action
	explained bool     // the look was asked to explain a failure
}

// A match is an element, and what was read off it.
type match struct {
	member
	frame        playwright.Frame
	ID           int64
	Rank         int
	Was          plan.Fingerprint
	Among        int // how many matched, if it was picked by its place
	RowTexts     []string
	NamedByText  bool
	OnlyLeads    bool // it is a link or a button with nothing in it but its name
	Fresh        bool // it changed since the last action
	Typeable     bool
	TakesClicks  bool   // it is plain from the page that a click does something
	Obstacle     string // why a person cannot use it, if they cannot
	Language     string
	List         int64 // the select that it is, or is an option of
	Options      []option
	Barred       bool // it is disabled
	Unrevealed   bool // it is a transparent control, which may show on hover
	LeavesPicker bool // using it leaves a field that has a picker open
	PicksOptions bool // it shows chosen options, and not a text that was typed
	OneOfMany    bool // it is, or is an option of, a list in which several can be chosen
	Entry        entryFacts
	Value        *string
	Values       []string // Value, and the other ways in which it shows
	Chosen       []string // all that each chosen thing is called
	Offers       []string // the options that show, if the last action opened it
	Texts        []string
	Details      string // what it shows besides its text: its fields' values and its pictures
	State        *bool
	Property     *string
	Why          string // it is not in the state
	Expected     string // Reading.Expected, spelled as Property is
}

func (m *match) element() element { return element{m.frame, m.ID} }

// probe looks once in the page and in each of its visible frames.
func (e *Executor) probe(ctx context.Context, q query) (s *sighting, err error) {
	q.Step = e.stepWords()
	q.Target = q.Target.Clone()
	q.Target.Walk(func(t *plan.Target) { t.Fingerprint, t.Words = nil, nil })
	u, err := e.unrestOf(func() (unrest, error) {
		if s, err = e.probeFrame(ctx, e.Page().MainFrame(), q); err != nil {
			return unrest{}, err
		}
		return s.Unrest, nil
	})
	if err != nil {
		return nil, err
	}
	s.Unrest, s.explained = u, q.Explain
	e.notes.saw(q.Target, s)
	return s, nil
}

// stepWords is the step's text for the library, which must not learn a secret.
func (e *Executor) stepWords() string {
	text, _ := e.step.Values.Fill(e.step.Text) // a missing value is reported where it is used
	return e.opts.Secrets.Credentials(e.step.Text).Text(text)
}

func (e *Executor) probeFrame(ctx context.Context, frame playwright.Frame, q query) (*sighting, error) {
	picked, noPick, err := e.pickRanked(ctx, frame, q.Target)
	if err != nil {
		return nil, err
	}
	q.Picked = picked
	s, err := ask[*sighting](ctx, e, frame, "probe", q)
	if err != nil {
		return nil, err
	}
	s.Unseen = cmp.Or(noPick, s.Unseen)
	for _, m := range s.Matches {
		m.frame = frame
	}
	for _, child := range frame.ChildFrames() {
		brief, cancel := context.WithTimeout(ctx, frameBound)
		err := e.probeChild(brief, child, q, s)
		cancel()
		switch {
		case ctx.Err() != nil || errors.Is(err, errDialog):
			return nil, err
		case err != nil:
			s.Unrest.Working = true // it may yet show something
		}
	}
	return s, nil
}

// probeChild adds what a child frame shows to its parent's sighting.
func (e *Executor) probeChild(ctx context.Context, child playwright.Frame, q query, s *sighting) error {
	if child.URL() == "" || child.IsDetached() { // a lazy frame has no document to ask
		return nil
	}
	if q.Target != nil && q.Reading.Text && q.Members == nil && s.Count == 1 && len(s.At) == 0 && s.Matches[0].frame == child.ParentFrame() {
		// The text of an element includes that of the frames in it.
		if place, err := e.place(ctx, child, &plan.Target{In: q.Target}); err == nil && place != nil && place.Inside && place.Depth == 0 {
			inner, err := e.probeFrame(ctx, child, query{Purpose: q.Purpose, Reading: q.Reading})
			if err == nil {
				s.addText(inner)
			}
			return err
		}
	}
	place, err := e.place(ctx, child, q.Target)
	if err != nil || place == nil {
		return err
	}
	if place.Inside {
		q.Target = q.Target.Clone()
		scoped := q.Target
		for range place.Depth {
			scoped = scoped.In
		}
		scoped.In = nil
	}
	inner, err := e.probeFrame(ctx, child, q)
	if err == nil {
		s.add(inner, q.Target)
	}
	return err
}

// A place is how a frame stands to a target's scopes.
type place struct {
	Inside bool // it lies in one of them
	Depth  int  // which one, counting outwards
}

// place returns nil for a frame that is hidden.
func (e *Executor) place(ctx context.Context, child playwright.Frame, t *plan.Target) (*place, error) {
	parent := child.ParentFrame()
	if _, ok := e.frameIDs[child]; !ok {
		handle, err := await(ctx, e, child.FrameElement)
		if err != nil {
			return nil, err
		}
		el, err := e.number(ctx, parent, handle)
		if err != nil {
			return nil, err
		}
		e.frameIDs[child] = el.id
	}
	return ask[*place](ctx, e, parent, "frame", struct {
		ID     int64        `json:"id"`
		Target *plan.Target `json:"target,omitempty"`
	}{e.frameIDs[child], t})
}

func (s *sighting) addText(inner *sighting) {
	m := s.Matches[0]
	for i := range m.Texts {
		m.Texts[i] += "\n" + inner.Matches[0].Texts[0]
	}
	m.Texts = append(m.Texts, inner.Matches[0].Texts[1:]...)
	s.Unrest = s.Unrest.or(inner.Unrest)
}

// add merges the sighting of t in a child frame.
func (s *sighting) add(inner *sighting, t *plan.Target) {
	s.Unrest = s.Unrest.or(inner.Unrest)
	s.FreshText, s.Unread = append(s.FreshText, inner.FreshText...), append(s.Unread, inner.Unread...)
	switch {
	case t == nil:
		if len(s.Matches[0].Texts) > 0 {
			s.addText(inner)
		}
	case len(inner.At) > 0:
	case len(s.At) > 0 && s.Count == 0, len(s.At) == 0 && inner.Count > 0 && (s.Count == 0 || inner.Matches[0].Rank < s.Matches[0].Rank):
		s.At, s.Count, s.Matches, s.IDs = nil, inner.Count, inner.Matches, append(s.IDs, inner.IDs...)
	case len(s.At) == 0 && inner.Count > 0 && inner.Matches[0].Rank == s.Matches[0].Rank && t.Nth == 0:
		s.Count, s.Matches = s.Count+inner.Count, append(s.Matches, inner.Matches...)
	}
}

// read reads a known element again. It returns errStale if that is gone.
func (e *Executor) read(ctx context.Context, el element, r reading) (*match, error) {
	m, err := ask[*match](ctx, e, el.frame, "read", struct {
		ID      int64   `json:"id"`
		Reading reading `json:"reading"`
		Step    string  `json:"step"`
	}{el.id, r, e.stepWords()})
	if err != nil {
		return nil, err
	}
	if m == nil {
		return nil, errStale
	}
	m.frame = el.frame
	return m, nil
}

// Package grammar turns plainly worded steps into Plans, with no model.
//
// It takes a step only if it can account for every word, and leaves whatever
// has two readings to the agent. To teach it a wording, add to the tables in
// actions.go, checks.go, phrases.go or roles.go; pattern.go gives the notation.
package grammar

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// Bounds on one step, far above real use. Past them it is not taken.
const (
	mostTokens    = 200
	longestClause = 48
	mostTries     = 500_000
)

// Parse returns the Plan that text spells out, or false if the grammar does
// not take it. Placeholders stay unfilled. Under wording.DeclaredCheck the Plan
// never changes the page.
func Parse(text string, declared wording.Declared) (plan.Plan, bool) {
	return ParseKnowing(text, declared, nil)
}

// ParseKnowing is Parse for a caller that knows which placeholders hold an
// address. Parse goes by their names, so it leaves `Go to "{{page}}"` alone.
func ParseKnowing(text string, declared wording.Declared, isAddress func(name string) bool) (plan.Plan, bool) {
	return parse(text, declared, isAddress, nil)
}

// ParseWithData is Parse for a caller that knows which placeholders are the
// test's data. In `"{{field}}" contains "a"`, such a one names an element, where
// any other is a remembered value.
func ParseWithData(text string, declared wording.Declared, isData func(name string) bool) (plan.Plan, bool) {
	return parse(text, declared, nil, isData)
}

func parse(text string, declared wording.Declared, isAddress, isData func(name string) bool) (plan.Plan, bool) {
	whole, ok := newSpan(text, declared)
	if !ok {
		return nil, false
	}
	whole.isAddress, whole.isData = isAddress, isData
	if p := whole.location(); p != nil {
		return p, true
	}
	p := whole.step().Clone()
	if whole.tries > mostTries || whole.setsScene(p) || !resolve(p) || whole.dropsNotice(p) || !agrees(p, text, declared) {
		return nil, false
	}
	return p, true
}

// StatesLocation reports whether text is like `I am on "/pots"`, which opens
// that page when it sets a scene and checks the address after an action.
// Parse takes it for a check under wording.DeclaredCheck or after "Then".
func StatesLocation(text string) bool {
	whole, ok := newSpan(text, wording.Undeclared)
	whole.isAddress = AnyPlaceholder
	return ok && whole.location() != nil
}

// AnyPlaceholder has ParseKnowing suppose that each one holds an address.
func AnyPlaceholder(string) bool { return true }

var rememberVerbs = wording.Verbs("remember note store capture")

// Remembers returns the placeholder names that text gives a value to, also
// where it takes the agent to find that value.
func Remembers(text string) []string {
	if !strings.Contains(strings.ToLower(text), "as") {
		return nil
	}
	tokens := wording.Tokenize(text)
	var names []string
	for i := 1; i+1 < len(tokens); i++ {
		name, ok := variableName(tokens[i+1])
		if tokens[i].Word != "as" || !ok {
			continue
		}
		p, parsed := Parse(text, wording.Undeclared)
		if slices.ContainsFunc(p, func(op plan.Op) bool { return op.Kind.Is(plan.Remembers) && op.Name == name }) ||
			!parsed && rememberVerbs.In(tokens[:i]) {
			names = append(names, name)
		}
	}
	return names
}

// A parser holds one step while it is read.
type parser struct {
	text     string
	tokens   []wording.Token
	declared wording.Declared
	targets  map[[2]int]*plan.Target // by span; nil where it names none
	deadEnds map[deadEnd]bool
	tries    int

	vocabulary wording.Set            // the words of tokens
	possible   map[*compiledRule]bool // by rule, once asked

	isAddress, isData func(placeholder string) bool // may be nil
}

func (p *parser) spend() bool {
	p.tries++
	return p.tries <= mostTries
}

// mayApply reports whether the step has the words that r needs.
func (p *parser) mayApply(r *compiledRule) bool {
	possible, known := p.possible[r]
	if !known {
		possible = r.possible(p)
		p.possible[r] = possible
	}
	return possible
}

// newSpan returns the whole of text but for the marks that end a sentence.
func newSpan(text string, declared wording.Declared) (span, bool) {
	tokens := wording.Tokenize(text)
	for len(tokens) > 0 && sentenceEnds[tokens[len(tokens)-1].Word] {
		tokens = tokens[:len(tokens)-1]
	}
	p := &parser{text: text, tokens: tokens, declared: declared, targets: map[[2]int]*plan.Target{}, deadEnds: map[deadEnd]bool{}}
	p.vocabulary, p.possible = wording.Set{}, map[*compiledRule]bool{}
	for _, t := range tokens {
		p.vocabulary[t.Word] = true
	}
	return span{p, 0, len(tokens)}, len(tokens) > 0 && len(tokens) <= mostTokens && !strings.Contains(text, pronoun)
}

var sentenceEnds = wording.Words(". , ; ! ?")

// location reads a step that sets the scene by saying where one is.
func (s span) location() (p plan.Plan) {
	if s.declared != wording.DeclaredCheck {
		s.matches(tables().location, parts{}, func(m parts) bool {
			p = plan.Plan{{Kind: plan.Navigate, Name: plan.Arrive, Value: m.Value}}
			return true
		})
	}
	return p
}

// resolve gives each "it" the target before it, and each target its final form.
func resolve(p plan.Plan) bool {
	var previous *plan.Target
	for i := range p {
		op := &p[i]
		if op.Target != nil && op.Target.Name == pronoun {
			if op.Target.In != nil || previous == nil {
				return false
			}
			op.Target = previous.Clone()
			if op.Kind == plan.CheckVisible && visible(parts{Op: *op}) == nil || op.Kind == plan.CheckState && inState(parts{Op: *op}) == nil {
				return false
			}
			if op.Kind == plan.CheckText && slices.Contains(valueRoles, op.Target.Role) {
				op.Kind = plan.CheckValue
			}
		}
		if t := op.Target; t != nil && t.Near != nil && t.Near.Name == pronoun && previous != nil {
			if t.Near = previous; t.In == nil && slices.Contains(containerRoles, previous.Role) {
				t.In, t.Near = previous, nil
			}
		}
		if previous = op.Target.Clone(); op.TakesAll() {
			previous = nil
		}
		if op.Kind == plan.CheckText && op.Target == nil && op.Optional {
			previous = &plan.Target{Name: op.Value, Quoted: true}
		}
		dangling := false
		for _, t := range []*plan.Target{op.Target, op.To} {
			t.Walk(func(t *plan.Target) { dangling = dangling || t.Name == pronoun })
		}
		if dangling || !settle(op.Target, op.Kind == plan.CheckText || op.Kind == plan.CheckOrder || op.Kind == plan.CheckError) || !settle(op.To, true) {
			return false
		}
	}
	return len(p) > 0
}

// setsScene reports whether s, though it reads as a check, says what is to be
// so of the app's data: `Given the date is "2030-01-01"`.
func (s span) setsScene(p plan.Plan) (sets bool) {
	if s.first().Word != "given" || s.declared == wording.DeclaredCheck {
		return false
	}
	for _, op := range p {
		op.Target.Walk(func(t *plan.Target) { sets = sets || op.Kind.IsCheck() && (isDescription(t) || t.Role == roleThing) })
	}
	return sets
}

// noticeNouns name a text that stands beside a field, and is not its value.
var noticeNouns = wording.Words("error warning message notice notification label toast snackbar")

// dropsNotice reports whether p looks for "the error ..." in what may be a field's value.
func (s span) dropsNotice(p plan.Plan) bool {
	return slices.ContainsFunc(p, func(op plan.Op) bool {
		readsValue := op.Kind == plan.CheckValue ||
			op.Kind == plan.CheckText && op.Target != nil && (op.Target.Role == plan.RoleField || op.Not && op.Target.Role == "")
		return readsValue && s.callsNotice(op.Value)
	})
}

// callsNotice reports whether s puts one of noticeNouns next to the quotation text.
func (s span) callsNotice(text string) bool {
	for i, t := range s.tokens {
		if !t.IsQuoted() && !t.HasPlaceholder() || t.Text != text {
			continue
		}
		before := i - 1
		for before > 0 && (s.tokens[before].IsQuoted() || introducers[s.tokens[before].Word]) {
			before--
		}
		if before >= 0 && noticeNouns[s.tokens[before].Word] || noticeNouns.In(s.tokens[i+1:min(i+3, s.to)]) && !insides[s.tokens[i+1].Word] {
			return true
		}
	}
	return false
}

// introducers stand between such a noun and its text.
var introducers = wording.Words(": , and or text saying reading stating containing that which with the")

// agrees reports whether p does what the spec, and a second look at the
// words, say that the step is.
func agrees(p plan.Plan, text string, declared wording.Declared) bool {
	changes := slices.ContainsFunc(p, func(op plan.Op) bool { return op.Kind.ChangesPage() })
	claims := slices.ContainsFunc(p, func(op plan.Op) bool { return op.Kind.IsCheck() && !op.Waits })
	switch declared {
	case wording.DeclaredCheck:
		return !changes && p.HasCheck()
	case wording.DeclaredAction:
		return changes || !claims
	}
	kind := wording.Read(text, declared).Kind
	return p.HasCheck() || kind != wording.Check && kind != wording.Both || !changes
}

// A compiledRule is a rule ready to match. tail is nil if nothing can be left out.
type compiledRule struct {
	rule
	head        string
	whole, tail pattern
	possible    func(*parser) bool
}

type compiled struct {
	actions, checks, fragments []compiledRule

	element, counted, location, opener, actor, lead, led, joiner, fronted, trailing pattern

	column, members, values, measure, noneLeft, empty, repeatedly pattern
}

var (
	compileOnce sync.Once
	allTables   compiled
)

// tables compiles the grammar when it is first needed.
func tables() *compiled {
	compileOnce.Do(func() {
		c := compiler{slots: slots(), phrases: map[string]node{}}
		maps.Copy(c.slots, ruleSlots())
		compile := func(source string) pattern { return c.compile(source).match }
		allTables = compiled{
			actions: c.rules(slices.Concat(worldActions, ruleActions, controlActions, actions)), checks: c.rules(slices.Concat(worldChecks, controlChecks, ruleChecks, checks, lateRuleChecks)), fragments: c.rules(fragments),
			column: compile(columnWords), members: compile(membersWords), values: compile(valuesWords), measure: compile(measureWords),
			noneLeft: compile(noneLeftWords), empty: compile(emptyWords), repeatedly: compile(`[$person] (keep~ [on]|repeatedly)`),
			element:  compile(rankedWords + "|" + widgetWords + "|" + elementWords),
			counted:  compile(countedWords),
			location: compile(`[given|and] [that] $person (am|is|are) (on|at) ($place|$home)`),
			opener:   compile(`$opener`),
			actor:    compile(`$actor`),
			lead:     compile(`$lead`),
			led:      compile(`$verify [:]|$await`),
			joiner:   compile(`[,|;|.] (and [then]|then|but) [,]|,|;|.`),
			trailing: compile(`[,] ((in|inside [of]|within|on) <scope>|under <section>)|<open> (in|inside|within) <scope> <close>`),
			fronted:  compile(`(in|inside|within|on|from) <scope> [,]|under <section> [,]`),
		}
	})
	return &allTables
}

func (c compiler) rules(rules []rule) []compiledRule {
	out := make([]compiledRule, len(rules))
	for i, r := range rules {
		if r.finish == nil {
			r.finish = only
		}
		whole := c.compile(strings.Replace(r.words, "^", "", 1))
		out[i] = compiledRule{rule: r, whole: whole.match, possible: whole.possible}
		if head, tail, ok := strings.Cut(r.words, "^"); ok {
			out[i].head, out[i].tail = strings.TrimSpace(head), c.compile(tail).match
		}
	}
	return out
}

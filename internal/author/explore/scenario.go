package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// Describe plays scenario on the page at o.URL. The Result has its Flow or
// else a Finding that says where it stuck.
func Describe(ctx context.Context, s *settings.Settings, scenario string, o Options) (*Result, error) {
	x, err := newExplorer(s, o)
	if err != nil {
		return nil, err
	}
	defer x.close()
	scenario = x.secrets.Replayable("").Text(scenario)
	clauses := clausesOf(scenario)
	if len(clauses) == 0 {
		return nil, usagef(`the scenario is empty: describe one, such as "search for ferns, open the first result, expect its title"`)
	}
	for _, clause := range clauses {
		if offerFor(clause) == nil && !isPlain(clause) && x.options.Provider == nil {
			return nil, usagef("%q takes a model to understand: name one with --model, or word it like this: %s", clause, grammar.Nearest(clause))
		}
	}
	if err := x.useGivenLogin(ctx); err != nil {
		return nil, x.redact(err)
	}
	var obstacle error // what stopped the play and is no bug of the app
	flow := Flow{Name: capitalized(prose.Line(scenario, 100)), Kind: Scenario, Priority: High, LoggedIn: x.result.Fixture != nil}
	err = x.try(ctx, flow, func(t *trial) {
		if obstacle = t.do(ctx, x.goTo(x.options.URL)...); obstacle != nil {
			return
		}
		p := &play{trial: t, scenario: scenario, left: *x.options.MaxDynamicSteps}
		err := p.run(ctx, clauses)
		_, misused := errors.AsType[*UsageError](err)
		switch {
		case misused || errors.Is(err, errNoReview):
			obstacle = err
		case fault.Is(err, fault.Forbidden) || fault.Is(err, fault.Ambiguous):
			obstacle = usagef("%v", err)
		case err != nil:
			t.fail(ctx, err.Error())
		}
	})
	if err := cmp.Or(err, obstacle); err != nil {
		return nil, x.redact(err)
	}
	return x.result, nil
}

var checkVerbs = wording.Words("expect verify assert see confirm ensure")

// clausesOf cuts a scenario at its commas, full stops and line ends, and at an
// "and" or a "then" that starts something new.
func clausesOf(scenario string) []string {
	var clauses []string
	tokens := wording.Tokenize(scenario)
	from := 0
	cut := func(end, next int) {
		if end > from {
			clauses = append(clauses, scenario[tokens[from].Start:tokens[end-1].End])
		}
		from = next
	}
	for i, token := range tokens {
		var next wording.Token
		if i+1 < len(tokens) {
			next = tokens[i+1]
		}
		if i > from && strings.Contains(scenario[tokens[i-1].End:token.Start], "\n") {
			cut(i, i)
		}
		switch mark := strings.ToLower(token.Text); {
		case token.IsQuoted():
		case mark == "," && (tokens[from].Word == "in" || i > 0 && tokens[i-1].IsQuoted() && next.IsQuoted()):
		case mark == "," || mark == ";" || mark == "." || mark == "then":
			cut(i, i+1)
		case mark == "and" && (i == from || checkVerbs[next.Word] || wording.IsActionVerb(next.Word) || next.Word == "then"):
			cut(i, i+1)
		}
	}
	cut(len(tokens), len(tokens))
	return clauses
}

func isPlain(clause string) bool {
	_, ok := grammar.Parse(clause, wording.Undeclared)
	return ok
}

func capitalized(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// A play is a trial of the user's scenario.
type play struct {
	*trial
	scenario string
	left     int    // the steps that the model may still add
	opened   string // the name of the result that was opened last
}

func (p *play) run(ctx context.Context, clauses []string) error {
	for _, clause := range clauses {
		problems, done := len(p.problems), len(p.flow.Steps)
		err := errUnclear
		if take := offerFor(clause); take != nil {
			err = take(p, ctx)
		} else if isPlain(clause) {
			err = p.do(ctx, Step{Text: capitalized(clause)})
		}
		if errors.Is(err, errUnclear) && p.options.Provider != nil && len(p.flow.Steps) == done {
			err = p.askModel(ctx, clause)
		}
		if problem := p.crashed(problems); err == nil && problem != "" {
			err = errors.New(problem)
		}
		if _, named := errors.AsType[*stepError](err); named {
			return err
		} else if err != nil {
			return fmt.Errorf("%s: %w", clause, err)
		}
	}
	if !isCheck(p.flow.Steps[len(p.flow.Steps)-1]) {
		p.expect(p.checkChange())
	}
	p.keep()
	return nil
}

// askModel has the model carry out one clause. It cannot act its way to a
// check, nor put other words in the place of the user's.
func (p *play) askModel(ctx context.Context, clause string) error {
	left, done := &p.left, len(p.flow.Steps)
	checks := wording.Read(clause, wording.Undeclared).Kind == wording.Check
	if checks {
		left = new(0)
	}
	if err := p.pursue(ctx, fmt.Sprintf("%s (this part only, of: %s)", clause, p.scenario), nil, left); err != nil {
		return err
	}
	if !checks {
		if !slices.ContainsFunc(p.flow.Steps[done:], func(step Step) bool { return !isCheck(step) }) {
			return errors.New("the model took no step for it")
		}
		return nil
	}
	for _, token := range wording.Tokenize(clause) {
		form := "Verify %s is visible"
		if wording.Read(clause, wording.Undeclared).Negated {
			form = "Verify %s is not visible"
		}
		if token.IsQuoted() {
			if err := p.do(ctx, say(form, token.Text)...); err != nil {
				return err
			}
		}
	}
	return nil
}

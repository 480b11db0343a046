package executor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/page/mail"
)

func init() {
	defineAction(toPoint, (*Executor).openEmail, plan.OpenEmail)
	defineCheck(plan.CheckEmail, execution{page: (*Executor).judgeEmail, vacuous: func(o *operation) (bool, error) { return false, vetEmail(o) }})
}

func vetEmail(o *operation) error {
	name, domain, _ := strings.Cut(strings.TrimSpace(o.Name), "@")
	switch {
	case name == "" || domain == "" || strings.ContainsAny(name+domain, " ,<>*"):
		return fmt.Errorf("%q is not an email address", o.Name)
	case o.raw.Value != "" && strings.TrimSpace(o.Value) == "":
		return errors.New("the subject is empty, so any email would do")
	}
	return nil
}

// findEmail returns the messages that o means, the newest first, and describes the test's others.
func (e *Executor) findEmail(ctx context.Context, o *operation) (found []mail.Message, others []string, err error) {
	inbox := e.opts.Mail
	if inbox == nil {
		inbox = mail.Open("", nil)
	}
	all, err := inbox.Messages(ctx)
	var elsewhere []string
	for _, m := range all {
		fits := o.Value == ""
		if !fits && o.Not { // a denial is not let off by another case
			fits, _ = textmatch.Refutes(strings.ToLower(m.Subject), o.Match, strings.ToLower(o.Value))
		} else if !fits {
			fits, _ = textmatch.Compare(m.Subject, o.Match, o.Value) // the grammar gives no pattern
		}
		switch {
		case !m.IsTo(o.Name):
			elsewhere = append(elsewhere, m.String())
		case !fits:
			others = append(others, m.String())
		case o.Waits && !inbox.IsNew(m):
			others = append(others, m.String()+" (not new)")
		default:
			found = append(found, m)
		}
	}
	others = append(others, textmatch.Nearest(elsewhere, o.Name, mostNear)...)
	return found, others[:min(len(others), mostNear)], err
}

// judgeEmail takes the whole wait over an absence, since mail is often sent after the page has had its answer.
func (e *Executor) judgeEmail(ctx context.Context, o *operation, _ *sighting) (verdict, error) {
	found, others, err := e.findEmail(ctx, o)
	if len(found) == 0 {
		_, acted := e.events.requestsSoFar()
		return verdict{held: o.Not, early: time.Since(acted) < e.opts.Wait, actual: "no such email since the test began", nearest: others}, err
	}
	if !o.Not {
		e.opts.Mail.Note(found[0])
	}
	return verdict{held: !o.Not, final: !o.Not, actual: found[0].String()}, err
}

// openEmail opens the newest message. If a step has had that one, it first waits for another.
func (e *Executor) openEmail(ctx context.Context, o *operation) error {
	if err := vetEmail(o); err != nil {
		return fault.New(fault.Invalid, "%v", err)
	}
	if err := e.awaitReaction(ctx); err != nil {
		return err
	}
	if err := e.confront(o.Op); err != nil {
		return err
	}
	var chosen mail.Message
	err := e.poll().until(ctx, func(last bool) (bool, error) {
		found, others, err := e.findEmail(ctx, o)
		if err == nil && len(found) == 0 && last {
			f := fault.New(fault.CheckFailed, "there is no email to %q", o.Name)
			if o.Value != "" {
				f.Message += fmt.Sprintf(" with the subject %q", o.Value)
			}
			f.Candidates = others
			err = f.WithHint("only mail sent since the test began counts; if it takes over %v, raise `wait`", e.opts.Wait)
		}
		if err != nil || len(found) == 0 {
			return false, err
		}
		chosen = found[0]
		return !slices.Contains(e.openedMail, chosen.ID), nil
	})
	if err != nil {
		return err
	}
	e.opts.Mail.Note(chosen)
	e.openedMail = append(e.openedMail, chosen.ID)
	address, document, err := e.opts.Mail.Page(ctx, chosen)
	if err != nil {
		return err
	}
	page, err := await(ctx, e, e.page.Context().NewPage)
	if err != nil {
		return err
	}
	e.enter(page)
	e.markAction(o)
	if err := e.show(ctx, address, document); err != nil {
		return err
	}
	_, err = ask[*none](ctx, e, page.MainFrame(), "keepLinksInTab", none{})
	return err
}

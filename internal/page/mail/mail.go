// Package mail reads what a Mailpit has received since a test began.
package mail

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/openqa-go/openqa/internal/core/fault"
)

const (
	answerTime = 10 * time.Second
	pageSize   = 100
)

// An Inbox is the mail of one attempt of one test. It is safe for concurrent use.
type Inbox struct {
	address string // of Mailpit, with any login
	before  Message
	err     error // why nothing can be read

	mu    sync.Mutex
	known map[string]bool // by ID
}

// A Message is an email without its body.
type Message struct {
	ID, Subject string
	Created     time.Time
	To, Cc, Bcc []struct{ Address string }
}

// Open returns an Inbox for the mail that reaches the Mailpit at address from
// now on. It goes by the latest message there, so the two clocks need not
// agree. What is wrong with address is told when the Inbox is read, since most tests never do.
func Open(address string, err error) *Inbox {
	in := &Inbox{address: strings.TrimSuffix(address, "/"), err: err, known: map[string]bool{}}
	if address == "" && err == nil {
		in.err = fault.New(fault.Invalid, "no mail server is named").
			WithHint("run Mailpit, have the app send through it, and add `mail: {url: http://localhost:8025}` to openqa.yaml")
	}
	if in.err == nil {
		var latest []Message
		if latest, in.err = in.list(context.Background(), 0, 1); len(latest) > 0 {
			in.before = latest[0]
		}
	}
	return in
}

// Messages returns those since Open, the newest first.
func (in *Inbox) Messages(ctx context.Context) ([]Message, error) {
	if in.err != nil {
		return nil, in.err
	}
	var all []Message
	for start := 0; ; start += pageSize {
		page, err := in.list(ctx, start, pageSize)
		if err != nil {
			return nil, err
		}
		for _, m := range page {
			if m.ID == in.before.ID || m.Created.Before(in.before.Created) {
				return all, nil
			}
			all = append(all, m)
		}
		if len(page) < pageSize {
			return all, nil
		}
	}
}

func (in *Inbox) list(ctx context.Context, start, limit int) ([]Message, error) {
	var answer struct {
		Total    *int
		Messages []Message
	}
	err := in.get(ctx, fmt.Sprintf("/api/v1/messages?start=%d&limit=%d", start, limit), &answer)
	if err == nil && answer.Total == nil { // or any JSON would be an empty inbox
		err = in.unreadable(errors.New("its answer is not Mailpit's"))
	}
	return answer.Messages, err
}

func (in *Inbox) get(parent context.Context, path string, into any) error {
	ctx, cancel := context.WithTimeout(parent, answerTime)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, in.address+path, nil)
	if err != nil {
		return in.unreadable(errors.Unwrap(err))
	}
	response, err := http.DefaultClient.Do(request)
	if parent.Err() != nil {
		return context.Cause(parent)
	} else if err != nil {
		return in.unreadable(errors.Unwrap(err))
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return in.unreadable(fmt.Errorf("it answered %s", response.Status))
	}
	if json.NewDecoder(response.Body).Decode(into) != nil {
		return in.unreadable(errors.New("its answer is not Mailpit's"))
	}
	return nil
}

func (in *Inbox) unreadable(cause error) error {
	return fault.New(fault.Invalid, "the mail at %s cannot be read: %v", in.public(), cause).
		WithHint("start Mailpit before the tests, and give the address of its web page, not of its SMTP port, as `mail.url` in openqa.yaml")
}

// public is Mailpit's address without its login.
func (in *Inbox) public() string {
	u, err := url.Parse(in.address)
	if err != nil {
		return "mail.url"
	}
	u.User = nil
	return u.String()
}

// Recipients returns the addresses that m went to, as a copy or not.
func (m Message) Recipients() []string {
	var addresses []string
	for _, recipient := range slices.Concat(m.To, m.Cc, m.Bcc) {
		addresses = append(addresses, recipient.Address)
	}
	return addresses
}

// IsTo reports whether m went to just that address, in any case.
func (m Message) IsTo(address string) bool {
	return slices.ContainsFunc(m.Recipients(), func(to string) bool { return strings.EqualFold(to, strings.TrimSpace(address)) })
}

func (m Message) String() string {
	return fmt.Sprintf("%q to %s", m.Subject, strings.Join(m.Recipients(), ", "))
}

// Note marks m as one that a step has opened or checked.
func (in *Inbox) Note(m Message) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.known[m.ID] = true
}

// IsNew reports whether no step has opened or checked m.
func (in *Inbox) IsNew(m Message) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return !in.known[m.ID]
}

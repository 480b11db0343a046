package shop

import (
	"fmt"
	"net/http"
	"net/smtp"
	"slices"
	"strconv"
	"sync"
	"time"
)

type letter struct{ to, subject, html string }

func (s *shop) send(l letter) error {
	if s.smtp == "" {
		s.outbox.add(l)
		return nil
	}
	const from = "hello@fern.test"
	text := fmt.Sprintf("From: %s\r\nTo: %s\r\nSubject: %s\r\nContent-Type: text/html; charset=utf-8\r\n\r\n%s", from, l.to, l.subject, l.html)
	return smtp.SendMail(s.smtp, nil, from, []string{l.to}, []byte(text))
}

// An outbox keeps the mail of a shop that has no mail server. It answers two
// calls of Mailpit's API, so that the demo needs no other program.
type outbox struct {
	mu       sync.Mutex
	messages []message // the newest first
}

type message struct {
	ID, Subject, HTML string
	Created           time.Time
	To                []recipient
}

type recipient struct{ Address string }

func (o *outbox) add(l letter) {
	o.mu.Lock()
	defer o.mu.Unlock()
	m := message{strconv.Itoa(len(o.messages) + 1), l.subject, l.html, time.Now(), []recipient{{l.to}}}
	o.messages = append([]message{m}, o.messages...)
}

func (o *outbox) all() []message {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.messages
}

func (o *outbox) list(v *visit) {
	all := o.all()
	start, _ := strconv.Atoi(v.r.FormValue("start")) // 0 if there is none
	v.json(http.StatusOK, struct {
		Total    int       `json:"total"`
		Messages []message `json:"messages"`
	}{len(all), all[max(0, min(start, len(all))):]})
}

func (o *outbox) read(v *visit) {
	all := o.all()
	i := slices.IndexFunc(all, func(m message) bool { return m.ID == v.r.PathValue("id") })
	if i < 0 {
		v.json(http.StatusNotFound, apiError{"there is no such message"})
		return
	}
	v.json(http.StatusOK, all[i])
}

package pagecases

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/smtp"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/testkit/mailtest"
)

// mailer serves /send, which answers at once and sends its mail a little later, as a queue would.
func mailer(t *testing.T, server string) (url string, send func(to, subject, kind, body string)) {
	send = func(to, subject, kind, body string) {
		text := fmt.Sprintf("From: a@shop.test\r\nTo: %s\r\nSubject: %s\r\nContent-Type: text/%s; charset=utf-8\r\n\r\n%s", to, subject, kind, body)
		_ = smtp.SendMail(server, nil, "a@shop.test", []string{to}, []byte(text)) // a case that lacks its mail fails
	}
	app := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		q := r.URL.Query()
		time.AfterFunc(400*time.Millisecond, func() { send(q.Get("to"), q.Get("subject"), q.Get("kind"), q.Get("body")) })
	}))
	t.Cleanup(app.Close)
	return app.URL, send
}

func TestMail(t *testing.T) {
	t.Parallel()
	mailpit, server := mailtest.Start(t)
	app, send := mailer(t, server)
	send("old@shop.test", "Welcome", "plain", "From an earlier test")
	page := `<label>To <input id=to></label><button onclick="send('html')">Send</button><button onclick="send('plain')">Plain</button><script>
		let n = 0
		const send = kind => fetch('` + app + `/send?' + new URLSearchParams({kind, to: to.value, subject: 'Your code <' + ++n + '>',
			body: kind == 'plain' ? 'Grüße <b>\n\nSee ' + origin + '/in?a=1&b=2.' :
				'<p id=p>Code ' + n + '</p><a target=_blank href=' + origin + '/in>Come in</a><script>p.remove()</' + 'script>'}), {mode: 'no-cors'})
	</script>`
	const ann, fill, sent = `"ann-{{unique}}@shop.test"`, `Fill "To" with "ann-{{unique}}@shop.test"`, `Click "Send"`
	for _, c := range []struct {
		name, says, url string // a case that says something must fail so
		steps           []any
	}{
		{name: "read and followed", steps: []any{
			fill, sent, `Open the email to ` + ann + ` with the subject "Your code <1>"`, `The title is "Your code <1>"`, `I see "Code 1"`, `Click "Come in"`, `I see "Inside"`,
		}},
		{name: "plain text", steps: []any{fill, `Click "Plain"`, `Open the email to ` + ann, `I see "Grüße <b>"`, `Click the first link`, `The URL is "/in?a=1&b=2"`}},
		{name: "a second one is waited for", steps: []any{
			fill, sent, `Open the email to ` + ann, `Switch to the previous tab`, sent, `Open the email to ` + ann, `I see "Code 2"`,
		}},
		{name: "none to a part of the address", steps: []any{
			`Fill "To" with "jo` + ann[1:], sent, `An email was sent to "jo` + ann[1:], `No email was sent to ` + ann, `No email was sent to "old@shop.test"`,
		}},
		{name: "one from before the test", says: `there is no email to "old@shop.test"`, steps: []any{`Open the email to "old@shop.test"`}},
		{name: "another subject", says: `"Your code <1>" to ann-`, steps: []any{fill, sent, `Open the email to ` + ann + ` with the subject "Your code"`}},
		{name: "no new one", says: "(not new)", steps: []any{fill, sent, `An email was sent to ` + ann, `Open the new email to ` + ann}},
		{name: "one that comes late", says: "Your code <1>", steps: []any{fill, sent, `No email was sent to ` + ann}},
		{name: "not an address", says: "is not an email address", steps: []any{`No email was sent to "ann @shop.test"`}},
		{name: "a server that is not Mailpit", url: app, says: "not Mailpit's", steps: []any{`No email was sent to ` + ann}},
		{name: "no server", url: "none", says: "no mail server is named", steps: []any{`No email was sent to ` + ann}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			s := open(t, pageCase{HTML: page, Steps: c.steps, Says: c.says, Config: map[string]any{"wait": "2s"}, Pages: inside})
			if c.url != "none" {
				s.write(settings.FileName, "mail: {url: "+cmp.Or(c.url, mailpit)+"}")
			}
			if c.says == "" {
				s.mustPass("with Mailpit")
			} else {
				s.mustFail()
			}
		})
	}
}

var inside = map[string]page{"/in": {HTML: "<h1>Inside</h1>"}}

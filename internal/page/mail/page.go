package mail

import (
	"context"
	"html"
	"net/url"
	"regexp"
	"strings"
)

// Page returns m as a document, and the address at which Mailpit shows it.
func (in *Inbox) Page(ctx context.Context, m Message) (address, document string, err error) {
	var body struct {
		HTML, Text string
		Inline     []struct{ PartID, ContentID string }
	}
	id := url.PathEscape(m.ID)
	if err := in.get(ctx, "/api/v1/message/"+id, &body); err != nil {
		return "", "", err
	}
	document = body.HTML
	for _, part := range body.Inline {
		document = strings.ReplaceAll(document, "cid:"+part.ContentID+`"`, in.public()+"/api/v1/message/"+id+"/part/"+part.PartID+`"`)
	}
	if strings.TrimSpace(document) == "" {
		document = textAsHTML(body.Text)
	}
	// The first title is the one that counts.
	head := `<!doctype html><title>` + html.EscapeString(m.Subject) + `</title><link rel="icon" href="data:,">`
	return in.public() + "/view/" + id + ".html", head + document, nil
}

// link matches an address in running text, less the marks that may follow it.
var link = regexp.MustCompile(`https?://[^\s<>"]*[^\s<>".,;:!?)\]']`)

// textAsHTML returns a plain text with its addresses as links, as a mail program shows it.
func textAsHTML(text string) string {
	var out strings.Builder
	out.WriteString(`<body style="font-family: sans-serif; white-space: pre-wrap; overflow-wrap: anywhere">`)
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		if line == "" {
			out.WriteString("<p></p>")
			continue
		}
		end := 0
		for _, at := range link.FindAllStringIndex(line, -1) {
			address := html.EscapeString(line[at[0]:at[1]])
			out.WriteString(html.EscapeString(line[end:at[0]]) + `<a href="` + address + `">` + address + "</a>")
			end = at[1]
		}
		out.WriteString(html.EscapeString(line[end:]) + "\n")
	}
	return out.String()
}

package mock

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"
)

// The parts of HAR 1.2 that a replay needs, and that the format demands.
type (
	harFile struct {
		Log struct {
			Version string            `json:"version"`
			Creator map[string]string `json:"creator"`
			Entries []harEntry        `json:"entries"`
		} `json:"log"`
	}
	harEntry struct {
		Started time.Time `json:"startedDateTime"`
		Time    float64   `json:"time"`
		Request struct {
			Method   string      `json:"method"`
			URL      string      `json:"url"`
			Query    []harPair   `json:"queryString"`
			PostData *harContent `json:"postData,omitempty"`
			harMessage
		} `json:"request"`
		Response struct {
			Status      int        `json:"status"`
			StatusText  string     `json:"statusText"`
			Content     harContent `json:"content"`
			RedirectURL string     `json:"redirectURL"`
			harMessage
		} `json:"response"`
		used    bool     // it has answered
		Cache   struct{} `json:"cache"`
		Timings struct {
			Send    float64 `json:"send"`
			Wait    float64 `json:"wait"`
			Receive float64 `json:"receive"`
		} `json:"timings"`
	}
	harMessage struct {
		HTTPVersion string    `json:"httpVersion"`
		Headers     []harPair `json:"headers"`
		Cookies     []harPair `json:"cookies"`
		HeadersSize int       `json:"headersSize"`
		BodySize    int       `json:"bodySize"`
	}
	harPair struct {
		Name  string `json:"name"`
		Value string `json:"value"`
	}
	harContent struct {
		Size     int    `json:"size"`
		MimeType string `json:"mimeType"`
		Text     string `json:"text"`
		Encoding string `json:"encoding,omitempty"`
		File     string `json:"_file,omitempty"` // where Playwright may keep the body
	}
)

func readHAR(data []byte) (file harFile, err error) {
	switch err := json.Unmarshal(data, &file); {
	case err != nil:
		return file, fmt.Errorf("it is not a HAR file, which is JSON: %w", err)
	case file.Log.Entries == nil:
		return file, errors.New("it is not a HAR file: it has no log.entries")
	case slices.ContainsFunc(file.Log.Entries, func(e harEntry) bool { return e.Response.Content.File != "" }):
		return file, errors.New("it keeps its bodies in other files: save it with them embedded")
	}
	return file, nil
}

// question is what tells one request from another, whatever server it went to.
func (e harEntry) question() string {
	question := e.Request.Method + " " + strings.TrimPrefix(e.Request.URL, e.server())
	// A multipart body has a new boundary each time.
	if body := e.Request.PostData; body != nil && !strings.HasPrefix(body.MimeType, "multipart/") {
		question += " " + body.Text
	}
	return strings.TrimSpace(question)
}

var serverPart = regexp.MustCompile(`^\w+://[^/?#]*`)

func (e harEntry) server() string { return serverPart.FindString(e.Request.URL) }

// pick returns the entry that answers asked, among those whose question fits. Its own server's
// come first. The answers to a repeated request come in their order, and then the last one again.
func (f *harFile) pick(asked harEntry, fits func(question string) bool) (chosen harEntry, found bool) {
	for _, anyServer := range []bool{false, true} {
		for i, e := range f.Log.Entries {
			isAnswered := e.Response.Status >= http.StatusOK && e.Response.Status != http.StatusNotModified
			if isAnswered && (anyServer || e.server() == asked.server()) && fits(e.question()) {
				if chosen, found, f.Log.Entries[i].used = e, true, true; !e.used {
					break
				}
			}
		}
		if found {
			break
		}
	}
	return chosen, found
}

// ofTransfer are the headers that tell of one transfer, and not of the answer.
var ofTransfer = []string{"content-length", "content-encoding", "transfer-encoding", "connection", "keep-alive", "date", "access-control-allow-origin"}

func (e harEntry) answerHeaders(refill func(string) string) map[string]string {
	headers := map[string]string{"content-type": e.Response.Content.MimeType}
	for _, h := range e.Response.Headers {
		if name := strings.ToLower(h.Name); name != "" && name[0] != ':' && !slices.Contains(ofTransfer, name) { // HTTP/2 has ":status"
			headers[name] = refill(h.Value)
		}
	}
	return headers
}

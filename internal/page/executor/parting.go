package executor

import (
	"context"
	"slices"
	"time"

	"github.com/mxschmitt/playwright-go"
)

// A parting is a request that a page made as it was left, which only the page library has seen.
// It has those methods of a Request that the checks of requests call.
type parting struct {
	playwright.Request `json:"-"`

	Verb    string  `json:"method"`
	Address string  `json:"url"`
	Body    *string // nil if it is not a text
	At      float64 // in milliseconds since 1970
}

func (p *parting) Method() string       { return p.Verb }
func (p *parting) URL() string          { return p.Address }
func (p *parting) ResourceType() string { return "ping" }
func (p *parting) Failure() error       { return nil }

func (p *parting) Headers() map[string]string {
	if p.Body != nil && *p.Body == "" {
		return map[string]string{"content-length": "0"}
	}
	return nil
}

func (p *parting) PostDataBuffer() ([]byte, error) {
	if p.Body == nil {
		return nil, nil
	}
	return []byte(*p.Body), nil
}

// collectParting adds such requests to the journal, but for those that the browser has reported after all.
func (e *Executor) collectParting(ctx context.Context) error {
	found, err := ask[[]*parting](ctx, e, e.page.MainFrame(), "takeParting", none{})
	v := e.events
	v.mu.Lock()
	defer v.mu.Unlock()
	reported := v.sent
	for _, p := range found {
		at := time.UnixMilli(int64(p.At))
		if !slices.ContainsFunc(reported, func(x *exchange) bool {
			return x.Method() == p.Verb && x.URL() == p.Address && x.start.After(at) && x.start.Sub(at) < time.Second
		}) {
			v.sent = append(v.sent, &exchange{Request: p, start: at, offline: v.offline})
		}
	}
	return err
}

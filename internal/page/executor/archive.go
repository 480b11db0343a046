package executor

import (
	"errors"
	"fmt"
	"path/filepath"
	"sync"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/mock"
)

// Archives says when a mock's HAR file is recorded. The zero value records those that are missing.
type Archives struct {
	Frozen bool   // never
	Update bool   // also those that exist
	Lock   string // the file that keeps two tests from writing at once
}

// An archive is the HAR file of a mock.
type archive struct {
	records bool

	mu sync.Mutex
	*mock.Archive
}

func (e *Executor) openArchive(name string) (*archive, error) {
	path, missing := e.findFile(name, "to replay")
	if missing != nil && e.opts.Archives.Frozen {
		return nil, fault.New(fault.Invalid, "there is no file %q to replay, and a frozen run records nothing", name).
			WithHint("run the test once against the real server, not frozen, and commit the file")
	}
	if missing != nil {
		if path = filepath.FromSlash(name); !filepath.IsAbs(path) && len(e.step.Dirs) > 0 {
			path = filepath.Join(e.step.Dirs[0], path)
		}
	}
	a := &archive{Archive: mock.NewArchive(path, e.opts.Secrets, e.step.Values), records: missing != nil || e.opts.Archives.Update && !e.opts.Archives.Frozen}
	if missing == nil {
		if err := a.Load(); err != nil {
			return nil, fmt.Errorf("%s cannot be replayed: %w", name, err)
		}
	}
	if a.records {
		e.warn("the server's own answers are used, and are saved in " + name + " if the test passes")
	}
	return a, nil
}

// serve answers a request from the file, or from the server if it records. It reports false if the file has no answer.
func (a *archive) serve(route playwright.Route) bool {
	r := route.Request()
	body, _ := r.PostDataBuffer() // none, if it cannot be decoded
	x := mock.Exchange{Method: r.Method(), URL: r.URL(), RequestHeaders: r.Headers(), RequestBody: string(body)}
	if a.records {
		a.record(route, x)
		return true
	}
	a.mu.Lock()
	answer, found := a.Find(x)
	a.mu.Unlock()
	if found {
		fulfil(route, answer)
	}
	return found
}

func (a *archive) record(route playwright.Route, x mock.Exchange) {
	response, err := route.Fetch(playwright.RouteFetchOptions{MaxRedirects: new(0)})
	if err == nil {
		x.Answer = mock.Answer{Status: response.Status(), Headers: response.Headers()}
		x.Answer.Body, err = response.Body()
	}
	if err != nil {
		_ = route.Abort("connectionfailed") // the page is broken, as it would be with no mock
		return
	}
	if all, err := route.Request().AllHeaders(); err == nil { // only these have the cookies, which must be kept out
		x.RequestHeaders = all
	}
	a.mu.Lock()
	a.Record(x)
	a.mu.Unlock()
	_ = route.Fulfill(playwright.RouteFulfillOptions{Response: response}) // the page may have gone
}

// SaveArchives writes the HAR files that mocks have recorded.
func (e *Executor) SaveArchives() (err error) {
	e.events.mu.Lock()
	mocks := e.events.mocks
	e.events.mu.Unlock()
	for _, m := range mocks {
		if a := m.archive; a != nil && a.records {
			a.mu.Lock()
			if failure := atomicfile.Locked(e.opts.Archives.Lock, a.Save); failure != nil {
				err = errors.Join(err, fmt.Errorf("%s could not be saved: %w", m.HAR, failure))
			}
			a.mu.Unlock()
		}
	}
	return err
}

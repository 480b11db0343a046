package executor

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// A download is a file that a page has saved.
type download struct {
	playwright.Download
	madeOf string // the failed request whose answer a script has made it of, if any
}

func (v *events) onDownload(d playwright.Download) {
	saved := download{Download: d}
	if strings.HasPrefix(d.URL(), "blob:") {
		saved.madeOf = v.lastFailure
	}
	v.downloads, v.arrived = append(v.downloads, saved), true
}

func (v *events) downloaded() []download {
	v.mu.Lock()
	defer v.mu.Unlock()
	return slices.Clone(v.downloads)
}

func (e *Executor) download(ctx context.Context, o *operation) error {
	earlier := e.events.downloaded()
	if err := e.click(ctx, o); err != nil {
		return err
	}
	return e.poll().until(ctx, func(last bool) (bool, error) {
		if all := e.events.downloaded(); len(all) > 0 && !slices.Contains(earlier, all[len(all)-1]) {
			return true, e.awaitDownload(ctx, all[len(all)-1])
		}
		if last {
			return true, fault.New(fault.NotReady, "clicking %s started no download within %v", o.Target, e.opts.Wait)
		}
		return false, nil
	})
}

func (e *Executor) awaitDownload(ctx context.Context, d download) error {
	if d.madeOf != "" {
		return fault.New(fault.BrokenPage, "%s was saved right after a request failed: %s", d.SuggestedFilename(), d.madeOf).
			WithHint("if that request has nothing to do with the file, match it in `ignoreRequests`")
	}
	return e.call(ctx, func() error {
		if err := d.Failure(); err != nil {
			return fault.New(fault.Unreachable, "the download of %s failed: %v", d.SuggestedFilename(), err)
		}
		return nil
	})
}

// readDownload judges the latest download that no check accounted for before the last
// action. One from before a click counts only once that click has done something else.
func (e *Executor) readDownload(ctx context.Context, o *operation, s *sighting) (verdict, error) {
	all := e.events.downloaded()
	if len(all) == 0 {
		return verdict{held: o.Not && o.Name == "", actual: "no download"}, nil
	}
	d := all[len(all)-1]
	if e.lastAction == plan.Click && len(all) <= e.earlierDownloads {
		reacted, err := ask[bool](ctx, e, e.Page().MainFrame(), "hasReacted", none{})
		if err != nil || !reacted || s.Unrest.Working && !s.explained || e.events.wasRefused() {
			return verdict{held: o.Not && o.Name == "", actual: "no download since the last click", hint: "check a file right after the step that downloads it"}, err
		}
	}
	if err := e.awaitDownload(ctx, d); err != nil {
		return verdict{}, err
	}
	v, err := e.judgeFile(ctx, o, d)
	if v.fresh = true; v.held {
		e.events.mu.Lock()
		e.events.checked = len(all)
		e.events.mu.Unlock()
	}
	return v, err
}

// dataFile matches the names of files that never hold a web page.
var dataFile = regexp.MustCompile(`(?i)\.(csv|tsv|json|pdf|zip|xlsx|docx)$`)

func (e *Executor) judgeFile(ctx context.Context, o *operation, d playwright.Download) (verdict, error) {
	name := d.SuggestedFilename()
	if o.Name != "content" && !dataFile.MatchString(name) {
		return compare(o, []string{name})
	}
	content, err := await(ctx, e, func() ([]byte, error) { return contentOf(d) })
	switch {
	case err != nil:
		return verdict{}, err
	case dataFile.MatchString(name) && strings.HasPrefix(http.DetectContentType(content), "text/html"):
		return verdict{actual: "a web page, saved as " + name}, nil
	case dataFile.MatchString(name) && !strings.EqualFold(filepath.Ext(name), ".json") && bytes.HasPrefix(content, []byte("{")) && json.Valid(content):
		return verdict{actual: "an answer in JSON, saved as " + name}, nil
	case len(content) == 0 && (o.Name == "content" || !strings.HasSuffix(strings.ToLower(name), "sv")): // a table may have no rows
		return verdict{actual: "an empty file"}, nil
	case o.Name != "content":
		return compare(o, []string{name})
	}
	readings, whole := textmatch.OfFile(name, content)
	v, err := compare(o, readings)
	if !whole && (o.Not || !v.held) {
		return verdict{actual: "a file whose text cannot be read", hint: "text files, Office documents and zip files of those can be; check this one's name"}, err
	}
	if e.notes == nil {
		return v, err
	}
	if plain, _ := compare(o, readings[:1]); !plain.held || !bytes.HasSuffix(content, []byte(readings[0])) {
		e.notes.Gap = "the file is not read as plain text"
	}
	return v, err
}

// contentOf copies the file first, as it may lie with a remote browser.
func contentOf(d playwright.Download) ([]byte, error) {
	dir, err := os.MkdirTemp("", "openqa-download-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "file")
	if err := d.SaveAs(path); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

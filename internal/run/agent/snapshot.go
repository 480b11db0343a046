package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/model/toolserver"
	"github.com/openqa-go/openqa/internal/page/executor"
)

const (
	pageBytes = 14_000 // of a snapshot, in one message
	lineBytes = 400
	keptBytes = 3_000 // of a message, in the report
)

var (
	needlessCursor = regexp.MustCompile(`^(\s*- '?(?:link|button|checkbox|radio|tab|option|menuitem|combobox)\b.*) \[cursor=pointer\]`)
	noise          = regexp.MustCompile(`^\s*- (img|generic|separator)( \[ref=\w+\])?$`)
	snapshotTag    = regexp.MustCompile(`(?i)<(/?snapshot)`)
	pageTag        = regexp.MustCompile(`(?i)<(/?page)`)
	passingMark    = regexp.MustCompile(` \[(?:ref=\w+|active|cursor=pointer)\]`)
	bareWrapper    = regexp.MustCompile(`(?m)^ *- generic:?\n`)

	// A link with no name keeps its address.
	namedLinkURL = regexp.MustCompile(`(?m)^( *- link ".+\]):\n *- /url: .*$`)

	// Styles draw a tick whatever the state.
	drawnTick = regexp.MustCompile(`(?m)^( *- (?:checkbox|radio|switch)\b.*\]): [^\pL\pN\s]$`)
)

// look takes a snapshot and returns its first page.
func (w *work) look(ctx context.Context) (string, error) {
	snapshot, err := w.agent.opts.Executor.Snapshot(ctx)
	if err != nil {
		return "", err
	}
	unnamed, err := w.agent.opts.Executor.Unnamed(ctx)
	if err != nil {
		return "", err
	}
	w.tree, w.pages = snapshot, paginate(snapshot+listUnnamed(unnamed))
	return w.page(1), nil
}

// listUnnamed describes what takes clicks and has no name, by what its code calls it.
func listUnnamed(all []executor.Unnamed) string {
	var out strings.Builder
	for i, u := range all {
		if i == 0 {
			out.WriteString("\nClickable, with no name:")
		}
		out.WriteString("\n- <" + u.Was.Tag + ">")
		for _, part := range [][2]string{
			{"id", u.Was.ID}, {"test id", u.Was.TestID}, {"title", u.Was.Title}, {"class", u.Was.Class}, {"icon", u.Icon}, {"in the row", u.Was.Row}, {"in the", u.Was.Region},
		} {
			if part[1] != "" {
				fmt.Fprintf(&out, " %s %q", part[0], part[1])
			}
		}
		fmt.Fprintf(&out, " [ref=%s]", u.Ref)
	}
	return out.String()
}

// content returns the latest snapshot without its refs and its focus.
func (w *work) content() string {
	text := passingMark.ReplaceAllString(strings.Join(paginate(w.tree), ""), "")
	return pageTag.ReplaceAllString(bareWrapper.ReplaceAllString(text, ""), "< $1")
}

// lineOf returns what the latest snapshot shows of the element behind ref, and of the first things in it.
func (w *work) lineOf(ref string) string {
	const maxShown = 160
	lines := linesOf(strings.Join(w.pages, ""))
	at := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "[ref="+ref+"]") })
	if at < 0 {
		return ""
	}
	var parts []string
	for i, line := range lines[at:] {
		if i > 0 && strings.Index(line, "-") <= strings.Index(lines[at], "-") {
			break
		}
		if part := strings.Trim(passingMark.ReplaceAllString(line, ""), " -:"); part != "generic" {
			parts = append(parts, part)
		}
	}
	return prose.Clip(pageTag.ReplaceAllString(strings.Join(parts, " / "), "< $1"), maxShown)
}

// inspect tells the model of an element, at no cost to the verdict.
func (w *work) inspect(a args) (result toolserver.Result, err error) {
	err = w.agent.opts.Timed(w.ctx, func(ctx context.Context) error {
		found, err := w.agent.opts.Executor.Inspect(ctx, bareRef(a.Ref), a.Values)
		text, _ := json.Marshal(found) // it came from JSON
		result.Text = string(text)
		return err
	})
	return result, err
}

// paginate drops what tells a model nothing and cuts the rest to the budget.
func paginate(snapshot string) []string {
	pages := []string{""}
	snapshot = drawnTick.ReplaceAllString(namedLinkURL.ReplaceAllString(snapshot, "$1"), "$1")
	for line := range strings.SplitSeq(snapshotTag.ReplaceAllString(snapshot, "< $1"), "\n") {
		if noise.MatchString(line) {
			continue
		}
		line = needlessCursor.ReplaceAllString(line, "$1")
		text := strings.TrimLeft(line, " ")
		line = strings.Repeat(" ", (len(line)-len(text))/2) + shorten(text) + "\n"
		if last := len(pages) - 1; len(pages[last])+len(line) <= pageBytes {
			pages[last] += line
		} else {
			pages = append(pages, line)
		}
	}
	return pages
}

// shorten cuts the middle out of a long line, which may end in its ref.
func shorten(line string) string {
	if len(line) <= lineBytes {
		return line
	}
	return strings.ToValidUTF8(line[:lineBytes-80]+" … "+line[len(line)-70:], "")
}

// page returns one page of the latest snapshot, in the tags by which
// providers know to drop it once a newer one has come.
func (w *work) page(n int) string {
	n = min(max(n, 1), len(w.pages))
	more := ""
	if len(w.pages) > 1 {
		more = fmt.Sprintf("(Page %d of %d. browser_snapshot gives another page, or finds a text in all of them.)\n", n, len(w.pages))
	}
	return "<snapshot>\n" + w.pages[n-1] + more + "</snapshot>"
}

// search returns the lines of the latest snapshot around each mention of text.
func (w *work) search(text string) string {
	lines := strings.Split(strings.Join(w.pages, ""), "\n")
	var out strings.Builder
	next := 0
	for i, line := range lines {
		if out.Len() < pageBytes && strings.Contains(strings.ToLower(textmatch.Fold(line)), strings.ToLower(textmatch.Fold(text))) {
			from, to := max(next, i-3), min(len(lines), i+6)
			if from > next {
				out.WriteString("…\n")
			}
			if from < to {
				out.WriteString(strings.Join(lines[from:to], "\n") + "\n")
			}
			next = to
		}
	}
	if out.Len() == 0 {
		return fmt.Sprintf("The page does not mention %q.", text)
	}
	return "<snapshot>\n" + out.String() + "</snapshot>"
}

// abridge shortens the snapshot in a message, for the report.
func abridge(message string) string {
	start, end := strings.Index(message, "<snapshot>"), strings.LastIndex(message, "</snapshot>")
	if start < 0 || end-start <= keptBytes {
		return message
	}
	cut := start + strings.LastIndexByte(message[start:start+keptBytes], '\n') + 1
	return message[:cut] + "…\n" + message[end:]
}

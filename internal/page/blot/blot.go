// Package blot keeps secrets out of pictures of a page: screenshots, videos
// and a trace's film strip.
package blot

import (
	_ "embed"
	"encoding/json"
	"errors"
	"unicode/utf16"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/secret"
)

//go:embed js/blotter.js
var blotter string

// shown and places are blotter.js's Shown and Places.
type (
	shown struct {
		Text   string
		Labels []string
	}
	places struct {
		Spans  [][2]int `json:"spans"`
		Labels []int    `json:"labels"`
	}
)

func (s shown) places(secrets *secret.Redactor) places {
	p := places{Spans: [][2]int{}, Labels: []int{}}
	units := func(text string) int { return len(utf16.Encode([]rune(text))) } // as JavaScript counts
	for _, span := range secrets.Spans(s.Text) {
		start := units(s.Text[:span.Start])
		p.Spans = append(p.Spans, [2]int{start, start + units(s.Text[span.Start:span.End])})
	}
	for i, label := range s.Labels {
		if len(secrets.Spans(label)) > 0 || secrets.Begins(label) {
			p.Labels = append(p.Labels, i)
		}
	}
	return p
}

func (p places) none() bool { return len(p.Spans)+len(p.Labels) == 0 }

func (p places) json() string {
	text, _ := json.Marshal(p) // numbers always marshal
	return string(text)
}

// mostTries is how often a page may change under a screenshot.
const mostTries = 4

// Screenshot returns a picture of page with its secrets painted over. It
// looks again afterwards, and does not return one during which a secret appeared.
func Screenshot(page playwright.Page, secrets *secret.Redactor, options playwright.PageScreenshotOptions) ([]byte, error) {
	if secrets == nil {
		return page.Screenshot(options)
	}
	s := &shoot{secrets: secrets, blotters: map[playwright.Frame]playwright.JSHandle{}}
	defer s.clear()
	var image []byte
	for range mostTries + 1 {
		painted, err := s.paint(page)
		if err != nil || image != nil && !painted {
			return image, err
		}
		if image, err = page.Screenshot(options); err != nil {
			return nil, err
		}
	}
	return nil, errors.New("the page keeps redrawing a secret, so no picture of it is safe")
}

// A shoot is the blotters of one screenshot.
type shoot struct {
	secrets  *secret.Redactor
	blotters map[playwright.Frame]playwright.JSHandle
}

// paint paints over what is still to be seen, and reports whether there was any.
func (s *shoot) paint(page playwright.Page) (painted bool, err error) {
	for _, frame := range page.Frames() {
		if frame.URL() == "" { // a lazy frame has no document
			continue
		}
		p, err := s.paintFrame(frame)
		if err != nil { // it may have moved on to another document
			delete(s.blotters, frame)
			p, err = s.paintFrame(frame)
		}
		if err != nil && !frame.IsDetached() {
			return false, err
		}
		painted = painted || !p.none()
	}
	return painted, nil
}

func (s *shoot) paintFrame(frame playwright.Frame) (p places, err error) {
	if s.blotters[frame] == nil {
		handle, err := frame.EvaluateHandle("(() => {" + blotter + "; return blotter() })()")
		if err != nil {
			return p, err
		}
		s.blotters[frame] = handle
	}
	result, err := s.blotters[frame].Evaluate("b => { b.last = b.look(); return [b.last.shown.text, ...b.last.shown.labels] }")
	if err != nil {
		return p, err
	}
	if p = shownOf(result).places(s.secrets); !p.none() {
		_, err = s.blotters[frame].Evaluate("(b, places) => b.last.paint(JSON.parse(places))", p.json())
	}
	return p, err
}

// shownOf reads a list of the text and then the labels.
func shownOf(list any) shown {
	all := texts(list)
	if len(all) == 0 {
		return shown{}
	}
	return shown{all[0], all[1:]}
}

func texts(list any) []string {
	items, _ := list.([]any)
	all := make([]string, len(items))
	for i, item := range items {
		all[i], _ = item.(string)
	}
	return all
}

func (s *shoot) clear() {
	for _, handle := range s.blotters {
		_, _ = handle.Evaluate("b => b.clear()") // a page that has gone needs no cleaning
	}
}

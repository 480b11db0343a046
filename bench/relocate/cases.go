package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/openqa-go/openqa/internal/core/plan"
)

type site struct {
	Site       string    `json:"site"`
	Candidates []element `json:"candidates"`
	Cases      []problem `json:"cases"`
}

// A problem is an element of the old page, and where it is among the new page's.
type problem struct {
	Target        element `json:"target"`
	Answer        int     `json:"answer"`
	ParentOrChild []int   `json:"parent_or_child"`
}

type element struct {
	Tag          string   `json:"tag"`
	ID           string   `json:"id"`
	Name         string   `json:"name"`
	ClassList    []string `json:"classList"`
	Href         string   `json:"href"`
	Alt          string   `json:"alt"`
	XPath        string   `json:"xpath"`
	IsButton     bool     `json:"isButton"`
	VisibleText  []string `json:"visibleText"`
	NeighborText []string `json:"neighborText"`
	Location     struct {
		X, Y, Width, Height float64
	} `json:"location"`
}

func readSites(file string) ([]site, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var sites []site
	if err := json.Unmarshal(data, &sites); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	cases := 0
	for _, s := range sites {
		for i, c := range s.Cases {
			if c.Answer < 0 || c.Answer >= len(s.Candidates) {
				return nil, fmt.Errorf("%s: case %d of %s: the answer %d is not a candidate", file, i, s.Site, c.Answer)
			}
			cases++
		}
	}
	if cases == 0 {
		return nil, fmt.Errorf("%s holds no cases", file)
	}
	return sites, nil
}

// roles gives the role that a browser would, as far as the tag tells.
var roles = map[string]string{
	"a": "link", "button": "button", "input": "textbox", "textarea": "textbox", "select": "combobox", "img": "img",
	"h1": "heading", "h2": "heading", "h3": "heading", "h4": "heading", "h5": "heading", "h6": "heading",
}

func (e element) fingerprint() plan.Fingerprint {
	tag, at := strings.ToLower(e.Tag), e.Location
	role := roles[tag]
	if tag == "input" && e.IsButton {
		role = "button"
	}
	return plan.Fingerprint{
		Tag: tag, Role: role, Name: e.text(), ID: e.ID, Field: e.Name, Title: e.Alt, Href: e.Href,
		Class: strings.Join(e.ClassList, " "), Nearby: strings.Join(e.NeighborText, " "), Path: e.XPath,
		Box: []int{int(at.X), int(at.Y), int(at.Width), int(at.Height)},
	}
}

func (e element) text() string { return strings.TrimSpace(strings.Join(e.VisibleText, " ")) }

// letters is the element's text or else its alt, without case and punctuation.
func (e element) letters() string {
	text := e.text()
	if text == "" {
		text = e.Alt
	}
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}), " ")
}

func twins(a, b element) bool {
	return a.Href == b.Href && a.letters() != "" && a.letters() == b.letters()
}

// correct reports whether candidate i counts as the answer.
func (s site) correct(p problem, i int) bool {
	return i >= 0 && (i == p.Answer || slices.Contains(p.ParentOrChild, i) || twins(s.Candidates[i], s.Candidates[p.Answer]))
}

// goesWith reports whether candidate i leaves the page when the answer does.
func (s site) goesWith(p problem, i int) bool {
	c, answer := s.Candidates[i], s.Candidates[p.Answer]
	return i == p.Answer || twins(c, answer) ||
		strings.HasPrefix(c.XPath+"/", answer.XPath+"/") || strings.HasPrefix(answer.XPath+"/", c.XPath+"/")
}

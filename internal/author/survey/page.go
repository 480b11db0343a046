package survey

import (
	"net/http"
	"regexp"
	"slices"
)

// A Page is the inventory of a page at one moment. It holds no secret.
type Page struct {
	URL      string   `json:"url"`
	Title    string   `json:"title"`
	Status   int      `json:"status"` // 0 if the browser does not say
	HTML     bool     `json:"html"`
	Headings []string `json:"headings"` // the highest first; none from menus
	Lines    []string `json:"lines"`    // the visible text, each line once
	Notices  []string `json:"notices"`  // the lines of alerts and toasts
	Dialog   bool     `json:"dialog"`
	Links    []Link   `json:"links"`
	Buttons  []Button `json:"buttons"`
	Forms    []Form   `json:"forms"`
	Skeleton []string `json:"skeleton,omitempty"` // the paths of its elements, each once
	Tree     string   `json:"tree,omitempty"`     // the accessibility tree, if it was asked for
}

// A Link leads to a web address.
type Link struct {
	Name     string `json:"name"`
	URL      string `json:"url"`
	Visible  bool   `json:"visible"`
	List     string `json:"list,omitempty"` // equal for the like links of rows or cards
	Download bool   `json:"download,omitempty"`
	NewTab   bool   `json:"newTab,omitempty"`
	Acts     bool   `json:"acts,omitempty"` // it is marked as sending a change, or as needing confirmation
}

// A Button is a visible, enabled button, tab or menu item.
type Button struct {
	Name   string `json:"name"`
	Row    string `json:"row,omitempty"`
	InForm bool   `json:"inForm,omitempty"`
}

// A Form is visible fields that belong together, in a <form> or not.
type Form struct {
	Name     string  `json:"name,omitempty"`
	Action   string  `json:"action,omitempty"`
	Method   string  `json:"method,omitempty"`
	Landmark bool    `json:"landmark,omitempty"` // it lies in a search landmark
	Submit   string  `json:"submit,omitempty"`   // the name of its button
	Fields   []Field `json:"fields"`
}

// A Field holds a value, which is never captured.
type Field struct {
	Label        string   `json:"label"`
	Name         string   `json:"name,omitempty"`
	ID           string   `json:"id,omitempty"`
	Type         string   `json:"type"`
	Autocomplete string   `json:"autocomplete,omitempty"`
	Required     bool     `json:"required,omitempty"`
	Focused      bool     `json:"focused,omitempty"`
	Options      []string `json:"options,omitempty"`
}

var (
	searchLabel = regexp.MustCompile(`(?i)\b(search|find|suche|suchen|recherche|rechercher|buscar|cerca|zoeken)\b`)
	searchName  = regexp.MustCompile(`(?i)^(q|s|query|search\w*|keywords?)$`)
	notLogin    = regexp.MustCompile(`(?i)sign.?up|regist|create|join|change|update|save|confirm|delete|add\b`)
)

func (f Form) ofType(types ...string) []Field {
	return slices.DeleteFunc(slices.Clone(f.Fields), func(field Field) bool { return !slices.Contains(types, field.Type) })
}

// Login returns the fields of a login form. A form that registers an account
// or changes a password is none.
func (f Form) Login() (user, password Field, ok bool) {
	users, passwords := f.ofType("text", "email", "tel"), f.ofType("password")
	if len(users) != 1 || len(passwords) != 1 || passwords[0].Autocomplete == "new-password" || notLogin.MatchString(f.Submit) {
		return Field{}, Field{}, false
	}
	return users[0], passwords[0], true
}

// Search returns the field of a search form.
func (f Form) Search() (Field, bool) {
	fields := f.ofType("text", "search")
	if len(fields) != 1 || len(f.ofType("password", "email", "textarea", "file")) > 0 {
		return Field{}, false
	}
	field := fields[0]
	if f.Method == http.MethodPost { // a form that may change something must say that it searches
		return field, f.Landmark || searchLabel.MatchString(f.Submit)
	}
	return field, f.Landmark || field.Type == "search" || searchName.MatchString(field.Name) || searchLabel.MatchString(field.Label)
}

// LoginForm returns the page's first login form, or nil.
func (p *Page) LoginForm() *Form {
	for i, form := range p.Forms {
		if _, _, ok := form.Login(); ok {
			return &p.Forms[i]
		}
	}
	return nil
}

// HasLink reports whether a link of that name shows.
func (p *Page) HasLink(name string) bool {
	return slices.ContainsFunc(p.Links, func(l Link) bool { return l.Visible && l.Name == name })
}

// Resembles reports whether p and other seem made from one template.
func (p *Page) Resembles(other *Page) bool {
	shared := 0
	for _, path := range p.Skeleton {
		if slices.Contains(other.Skeleton, path) {
			shared++
		}
	}
	return shared*100 >= 95*max(len(p.Skeleton), len(other.Skeleton))
}

package export

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
)

// kinds holds, as Go expressions, the selectors for what people mean by a role
// where that is more than ARIA does.
var kinds = map[string]string{
	plan.RoleField: "fields", plan.RoleDropdown: "dropdowns", plan.RoleCard: "cards", plan.RoleIcon: "icons", plan.RoleSection: `"section, fieldset, [role=region]"`,
	"button": "buttons", "dialog": "dialogs", "alert": "alerts", "status": "alerts", "row": "tableRows", "listitem": "listItems",
	"form": `"form, [role=form]"`, "option": `"option, [role=option]"`, "cell": `"td, tbody th, [role=cell], [role=gridcell]"`,
	"banner": `"header, [role=banner]"`, "contentinfo": `"footer, [role=contentinfo]"`, "complementary": `"aside, [role=complementary], .sidebar"`,
}

// namedByContent lists the roles whose name is any text in them.
var namedByContent = []string{"row", "listitem", plan.RoleCard, "article", "dialog", "alertdialog", "alert", "status"}

var states = map[string]string{
	"checked": ":is(:checked, [aria-checked=true])", "selected": ":is(:checked, [aria-selected=true], [aria-current]:not([aria-current=false]))",
	"disabled": ":is(:disabled, [aria-disabled=true], .disabled)", "enabled": ":not(:disabled, [aria-disabled=true], .disabled)",
	"focused": ":focus", "editable": ":read-write", "readonly": "[readonly]", "required": ":is(:required, [aria-required=true])",
	"invalid": ":is(:invalid, [aria-invalid=true])", "expanded": ":is([open], [aria-expanded=true])", "pressed": "[aria-pressed=true]",
	"empty": ":is(:placeholder-shown, :empty:not(input, textarea))",
}

// A finder builds a locator for a target.
type finder struct {
	*block
	*plan.Target
	was *plan.Fingerprint // of the element, or with isScope of one inside it; never nil
	op  plan.Op

	isScope bool
	loose   bool // an absence, which any kind of row falsifies
	inPart  bool // Name is a part of the name
}

// locate returns a Go expression for the locator of one of op's targets.
func (b *block) locate(t *plan.Target, op plan.Op) string {
	f := finder{block: b, Target: t, op: op, was: findable(t.Fingerprint), loose: op.IsAbsence()}
	if op.Kind == plan.CheckCount || op.Kind == plan.CheckVisible && (op.Not || t.Quoted) {
		f.was = &plan.Fingerprint{} // the words are what is expected
	}
	return f.locator()
}

// findable returns a fingerprint without the names that are masked, which no page has.
func findable(recorded *plan.Fingerprint) *plan.Fingerprint {
	f := *cmp.Or(recorded, &plan.Fingerprint{})
	for _, text := range []*string{&f.Name, &f.Text, &f.ID, &f.TestID, &f.Field, &f.Placeholder} {
		if plan.IsMasked(*text) {
			*text = ""
		}
	}
	return &f
}

// scope returns the locator of an element that holds one that was recorded as inner.
func (b *block) scope(t *plan.Target, inner *plan.Fingerprint) string {
	return finder{block: b, Target: t, was: cmp.Or(inner, &plan.Fingerprint{}), isScope: true}.locator()
}

func (f finder) locator() string {
	if f.Text != "" && f.Name+f.CSS+f.XPath+f.TestID == "" && !f.reads() && (f.Role != "" || !f.isScope) {
		f.Target = f.Clone()
		f.Name, f.Text, f.inPart = f.Text, "", true
	}
	root := "page"
	switch {
	case f.In != nil:
		root = f.scope(f.In, f.was)
	case !f.isScope && strings.HasPrefix(f.was.Region, "dialog"):
		root = "page.Locator(dialogs)" // a run prefers what an open dialog holds
	}
	if f.Column != "" {
		root += ".Locator(column(" + f.required(f.Column) + "))"
	}
	var l string
	switch {
	case f.Column != "" && f.Name == "" && (f.Role == "" || f.Role == "cell"):
		l = root
	case f.Near != nil:
		l = root + ".Locator(" + f.near() + ")"
	default:
		l = f.below(root)
	}
	if f.Text != "" {
		l += ".Filter(page.holding(words(" + f.required(f.Text) + ")))"
	}
	if state, not := strings.CutPrefix(f.State, "not "); not {
		l += ".And(page.Page.Locator(" + quote(":not("+states[state]+")") + "))"
	} else if state != "" {
		l += ".And(page.Page.Locator(" + quote(states[state]) + "))"
	}
	counted := !f.isScope && (f.op.Kind == plan.CheckVisible || f.op.Kind == plan.CheckCount) && f.Nth == 0
	mayBeBoxless := f.isScope && f.Nth == 0 && f.Role != "dialog" || f.was.Type == "file" || f.op.Kind == plan.Upload || f.Role == "option" ||
		f.op.Kind.IsCheck() && !f.isScope && f.op.Kind != plan.CheckVisible && f.was.Tag != "" && f.Nth == 0
	if !counted && !mayBeBoxless && !strings.HasPrefix(l[len(root):], ".GetByRole") {
		l += ".Visible()"
	}
	switch {
	case f.Nth == 1:
		l += ".First()"
	case f.Nth == -1:
		l += ".Last()"
	case f.Nth > 0:
		l += fmt.Sprintf(".Nth(%d)", f.Nth-1)
	case f.Nth < 0:
		l += fmt.Sprintf(".Nth(%d)", f.Nth)
	}
	if f.Role == plan.RoleFrame && (f.isScope || f.op.Kind == plan.CheckText) {
		l += `.ContentFrame().Locator("body")`
	}
	return l
}

// within starts a locator that is for use inside another.
const within = "page.within()"

// near returns a locator, for use inside another, of the match that belongs with f.Near.
func (f finder) near() string {
	anchor, candidates := within+strings.TrimPrefix(f.anchor(f.Near), "page"), f.below(within)
	if f.op.Kind.IsCheck() && f.was.Tag == "" { // no element was seen, so none may be fetched from afar
		return fmt.Sprintf("page.beside(items, %s, %s)", anchor, candidates)
	}
	return fmt.Sprintf("page.around(%s, %s)", anchor, candidates)
}

// anchor returns the locator of an element that another stands beside.
func (b *block) anchor(t *plan.Target) string {
	return finder{block: b, Target: t, was: &plan.Fingerprint{}}.locator()
}

// below returns the locator of f's matches in root.
func (f finder) below(root string) string {
	var selectors []string
	if f.CSS != "" {
		selectors = append(selectors, f.escaped(f.CSS, func(expr, before string) string {
			if strings.HasSuffix(before, "(") { // as in :nth-child({{n}})
				return "page.inXPath(" + expr + ")"
			}
			return "inCSS(" + expr + ")"
		}))
	}
	if f.XPath != "" {
		selectors = append(selectors, f.escaped("xpath="+f.XPath, call("page.inXPath")))
	}
	if f.TestID != "" {
		selectors = append(selectors, "testID("+f.required(f.TestID)+")")
	}
	if selectors == nil {
		return root + cmp.Or(f.recorded(), f.worded())
	}
	l := root + ".Locator(" + selectors[0] + ")"
	for _, selector := range selectors[1:] {
		l += ".And(page.Page.Locator(" + selector + "))"
	}
	if f.Name != "" {
		l = root + ".Locator(page.ofKind(" + selectors[0] + ", " + f.match() + ", " + f.required(f.Name) + "))"
	}
	return l
}

var (
	fieldTags  = []string{"input", "select", "textarea"}
	plainID    = regexp.MustCompile(`^[A-Za-z][\w-]*$`)
	headingTag = regexp.MustCompile(`^h[1-6]$`)
)

// recorded returns the call that finds the element of f's fingerprint, by what
// a person sees where it can, or "" if the words must do.
func (f finder) recorded() string {
	was := f.was
	if f.isScope || was.Tag == "" || f.Role == plan.RoleFrame {
		return ""
	}
	isField := slices.Contains(fieldTags, was.Tag) && !slices.Contains([]string{"submit", "button", "reset", "image"}, was.Type)
	name := ""
	if f.Name != "" {
		name = was.Name
	}
	// One element's ids do not serve another row of data, nor another position.
	varies := len(placeholder.Find(f.Name)) > 0
	if varies && len(placeholder.Find(name)) == 0 || strings.HasSuffix(name, "…") {
		name = ""
	}
	if varies || f.Nth != 0 || f.State != "" || f.Text != "" {
		switch {
		case slices.Contains(namedByContent, was.Role) && f.Name != "", was.Role == "", name == "" && f.Name != "", isField && f.Name != "":
			return ""
		case f.Name == "" && f.Role != was.Role, f.Name == "" && kinds[f.Role] != "":
			return "" // positions count all that the words mean
		}
		return f.byRole(was.Role, name, "named")
	}
	if f.Near != nil || f.In != nil && len(placeholder.Find(f.In.String())) > 0 {
		was = new(*was)
		was.ID, was.TestID, was.Field = "", "", ""
	}
	switch {
	case name != "" && was.Role != "" && (!isField || strings.HasSuffix(was.Path, "label>"+was.Tag)):
		return f.byRole(was.Role, name, "named")
	case was.TestID != "":
		return ".Locator(testID(" + f.text(was.TestID) + "))"
	case isField && was.Placeholder != "":
		return ".GetByPlaceholder(exactly(" + f.text(was.Placeholder) + "))"
	case plainID.MatchString(was.ID):
		return ".Locator(" + quote("#"+was.ID) + ")"
	case isField && was.Field != "" && was.Type != "radio" && was.Type != "checkbox":
		return ".Locator(attribute(\"name\", " + f.text(was.Field) + "))"
	case name != "" && was.Role != "":
		return f.byRole(was.Role, name, "named")
	case f.Name == "" && headingTag.MatchString(was.Tag):
		return fmt.Sprintf(`.GetByRole("heading", playwright.LocatorGetByRoleOptions{Level: playwright.Int(%s)})`, was.Tag[1:])
	case f.Name == "" && was.Role != "" && was.Role != "row":
		return f.byRole(was.Role, "", "")
	}
	for class := range strings.FieldsSeq(was.Class) {
		if plainID.MatchString(class) && (f.Name == "" || strings.EqualFold(camel(class), camel(f.Name))) {
			return ".Locator(" + quote(was.Tag+"."+class) + ")"
		}
	}
	if text := cmp.Or(was.Name, was.Text); text != "" && f.Name != "" && !strings.HasSuffix(text, "…") && !f.reads() && !slices.Contains(namedByContent, f.Role) {
		return ".Locator(page.called(exactly, " + f.text(text) + "))"
	}
	return ""
}

// reads reports whether the element's text is what the step is after, and so cannot find it.
func (f finder) reads() bool {
	return !f.isScope && f.op.Kind.Is(plan.ReadsText)
}

func (f finder) byRole(role, name, how string) string {
	if name == "" {
		return ".GetByRole(" + quote(role) + ")"
	}
	return fmt.Sprintf(".GetByRole(%s, %s(%s))", quote(role), how, f.required(name))
}

// match names the helper that matches f.Name.
func (f finder) match() string {
	if f.inPart {
		return "words"
	}
	return "exactly"
}

// worded returns the call that finds what f's words mean.
func (f finder) worded() string {
	kind, name := kinds[f.Role], f.required(f.Name)
	switch {
	case f.Role == plan.RoleFrame && f.Name == "":
		return `.Locator("iframe")`
	case f.Role == plan.RoleFrame:
		return ".Locator(frame(" + name + "))"
	case f.Name == "" && f.Role == "":
		return `.Locator("*")`
	case f.Name == "" && f.Role == "row" && f.loose:
		return ".Locator(rowsOrItems)"
	case f.Name == "" && f.Role == "listitem" && f.In != nil:
		return `.GetByRole("listitem")`
	case f.Name == "" && f.Role == "row" && strings.Contains(">"+f.was.Path+">", ">li>"):
		return ".Locator(listItems)"
	case f.Name == "" && kind != "":
		return ".Locator(" + kind + ")"
	case f.Name == "":
		return f.byRole(f.Role, "", "")
	case f.Role == "row" || f.Role == "listitem" || f.Role == plan.RoleCard:
		return ".Locator(items).Filter(page.holding(" + f.match() + "(" + name + ")))"
	case slices.Contains([]string{plan.RoleSection, "region", "group"}, f.Role), f.Role == "" && f.isScope:
		return ".Locator(page.section(" + name + "))"
	case f.Role == "" && f.reads():
		return ".Locator(page.captioned(" + name + "))"
	case f.Role == "" && slices.Contains([]plan.Kind{plan.Fill, plan.Type, plan.Select, plan.Tick, plan.Toggle, plan.Upload, plan.CheckValue}, f.op.Kind):
		kind = "fields"
	case f.Role == "":
		return ".Locator(page.called(" + f.match() + ", " + name + "))"
	case kind == "" && f.match() == "words":
		return f.byRole(f.Role, f.Name, "namedWith")
	case kind == "":
		return f.byRole(f.Role, f.Name, "named")
	}
	return ".Locator(page.ofKind(" + kind + ", " + f.match() + ", " + name + "))"
}

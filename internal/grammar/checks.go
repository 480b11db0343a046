package grammar

import (
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/plan"
	"github.com/openqa-go/openqa/internal/wording"
)

var checks = []rule{
	{plan.CheckURL, `($url|[the] [current|url] path) ^ $compares <address>`, located},
	{plan.CheckURL, `($url|[the] [current|url] path) ^ $matches <regexp>`, located},
	{plan.CheckURL, `[$person|$page] ($is|am [now|$not]) ((redirected|taken|sent|navigated|brought|returned) [back] to|on|at) $place`, nil},
	{plan.CheckURL, `[$person|$page] $does (land~ on|arrive~ (at|on)|end~ up (at|on)|redirect~ to) $place`, nil},
	{plan.CheckURL, `[the] (navigation|redirect) to $place`, waitedFor},
	{plan.CheckURL, `$page $has [the|a] url <address>`, located},
	{plan.CheckTitle, `$title ^ ($compares <said>|$matches <regexp>)`, nil},
	{plan.CheckTitle, `$page ($has [the|a] title [of|containing +match=contains]|$is titled) <literal>`, nil},

	{plan.CheckDownload, `$fetched ($is (named|called)|$has [the] name|(name|filename) $compares|$is) <literal>`, nil},
	{plan.CheckDownload, `$fetched [content|contents] $contains [the text] <literal> +name=content`, nil},
	{plan.CheckDownload, `$file <literal> [file] $is downloaded`, nil},
	{plan.CheckDownload, `((a|the) file $is downloaded|(a|the) download (starts|begins|$is started)) +match=present`, nil},
	{plan.CheckTabs, `$bound <count> (tab|tabs|browser tabs|windows|$window) $is open|there $is $bound <count> (open (tab|tabs)|(tab|tabs) open|browser tabs [open])`, nil},
	{plan.CheckTabs, `a new (tab|$window) (opens|should open|to open|(is|should be|has) (opened|open)) +match=at_least +value=2`, nil},
	{plan.CheckDialog, `[the|a|an] (browser|native|javascript|js) (dialog|alert|confirm|prompt) [dialog] (($shows|$compares) <literal>|($is $visible|appears|opens) +match=present)`, nil},

	{plan.CheckOrder, `<texts> $is [$visible] in (this|that) order $where`, ordered},
	{plan.CheckOrder, `(<texts> appear|$see <texts>) in [this|that] order $where`, ordered},
	{plan.CheckOrder, `<earlier> ($is [$visible]|$does (appear~|come~)) (before|above) <earlier> $where`, ordered},
	{plan.CheckOrder, `<earlier> ($is [$visible]|$does (appear~|come~)) (after|below) <later> $where`, ordered},
	{plan.CheckOrder, `$see <earlier> ((before|above) <earlier>|(after|below) <later>) $where`, ordered},

	{plan.CheckText, `$see ^ ($texts|[[the] text] <caption>) [$visible] $where`, seen},
	{plan.CheckText, `$see ^ no +not $texts $where`, seen},
	{plan.CheckText, `$texts ^ $appears $where`, seen},
	{plan.CheckText, `$texts ($in <scope>|$in $page) $appears`, seen},
	{plan.CheckText, `$texts $is ((in|inside|within|on) (<scope>|$page)|(removed|gone|missing|absent) from (<scope>|$page) +not)`, seen},
	{plan.CheckText, `(no +not $texts|neither +not <texts>) $appears $where`, seen},
	{plan.CheckText, `$page ^ ($shows|$contains|$has) ($texts|<caption>)`, seen},
	{plan.CheckText, `(a|an) $message ($shows|$contains|$does (read|reads)) <texts>`, seen},
	{plan.CheckText, `(a|an) $message ($is $visible|appears|should appear) (:|saying|with [the] (text|message)) <texts>`, seen},
	{plan.CheckText, `is $texts $visible $where`, seen},
	{plan.CheckText, `(does|do) $page (show|contain|say|display|include) $texts`, seen},

	{plan.CheckCount, `$see ^ $bound <count> <counted> [$visible] $where`, counted},
	{plan.CheckCount, `$bound <count> <counted> ($appears|$is) $where`, counted},
	{plan.CheckCount, `($page|<scope>) ($has|$shows|$contains) +match= $bound <count> <counted>`, counted},
	{plan.CheckCount, `[the] (number|count) of <counted> $where $equals $bound <count>`, counted},

	{plan.CheckVisible, `$see ^ [no +not] <target> [$visible] [$in $page]`, visible},
	{plan.CheckVisible, `$page ($shows|$contains|$has) +match= [no +not] <target>`, visible},
	{plan.CheckVisible, `<scope> ($shows|$contains|$has) +match= [no +not] <spelled>`, withinSubject},
	{plan.CheckVisible, `<target> ^ $appears $where`, visible},
	{plan.CheckVisible, `no +not <target> $appears $where`, visible},
	{plan.CheckVisible, `<target> ($is (open|opened|closed +not)|$does (open~|close~ +not +waits))`, opened},
	{plan.CheckVisible, `is <target> $visible $where`, visible},

	{plan.CheckValue, `[the] [option] <literal> [option] $is (selected|chosen) (in|for|from) <chooser>`, nil},
	{plan.CheckValue, `<chooser> $has [the] [option] <literal> selected`, nil},
	{plan.CheckValue, `[the] (selected (option|value)|value) (of|in) <subject> ($compares <said>|$matches <regexp>)`, nil},
	{plan.CheckValue, `<target> ^ ($has|$does (match~|hold~)) [the|a] value [of] <said>`, nil},
	{plan.CheckValue, `<field> (value $compares|$is (set to|filled with)) <said>`, nil},

	{plan.CheckState, `<target> ^ ($is|[to] become~|[$not]) $state`, inState},
	{plan.CheckState, `<target> ^ $has [the] focus +name=focused`, inState},
	{plan.CheckState, `is <target> $state`, inState},
	{plan.CheckState, `$see <target> [is] $state`, inState},

	{plan.CheckAttribute, `<target> ^ $has $the (attribute <property>|<property> attribute) ((of|with [the] value|set to|equal to|=|containing +match=contains) <literal>|<literal>|+match=present)`, nil},
	{plan.CheckAttribute, `[the] (attribute <property>|<property> attribute) of <subject> $compares <literal>`, nil},
	{plan.CheckAttribute, `<target> ^ $has $the (placeholder +name=placeholder [text]|href +name=href|src +name=src|alt +name=alt [text]) [of] <literal>`, nil},
	{plan.CheckAttribute, `[the] (placeholder +name=placeholder|href +name=href|src +name=src) of <subject> $compares <literal>`, nil},
	{plan.CheckAttribute, `<target> ^ $has $the [css] class <literal> +name=class`, hasClass},
	{plan.CheckAttribute, `<target> ^ $does (point~|link~) to <address> +name=href`, nil},
	{plan.CheckStyle, `<target> ^ $has $the (css [property]|style) <property> [of|with [the] value|set to|equal to|:] <literal>`, nil},
	{plan.CheckStyle, `[the] (css [property]|style) <property> of <subject> $compares <literal>`, nil},

	{plan.CheckText, `<target> ^ ($shows|$contains) ($texts|<figure>)`, reads},
	{plan.CheckText, `<target> ^ $has [the] (text|message|label) <literal>`, reads},
	{plan.CheckText, `<target> ^ ($compares [[the] text] <said>|$matches <regexp>)`, reads},
	{plan.CheckText, `([the] (text|content) (of|in) <target>|<spelled> text) ($compares <said>|$matches <regexp>)`, reads},
	{plan.CheckText, `<target> ($appears|$does open~) (with [the] [text|message]|saying|containing|showing) <texts> +match=shows`, positive(reads)},
	{plan.CheckText, `(does|do) <target> ((show|say|display) +match=shows|(contain|include) +match=contains|read|equal) <literal>`, reads},
}

// fragments are checks with no verb. They count only after a lead-in or
// under verify:, and only as a step's last check: the first half of
// `Wait for "A" and "B" to disappear` is no check of its own.
var fragments = []rule{
	{plan.CheckText, `[for] [[the] (presence|absence +not) of] $texts $where`, seen},
	{plan.CheckCount, `$bound <count> <counted> $where`, counted},
	{plan.CheckVisible, `[for] [[the] (presence|visibility|absence +not) of] <spelled> [$in $page]`, visible},
}

// seen checks each text, in the scope or on the page.
func seen(m parts) plan.Plan {
	m.Target, m.Match = m.scope, plan.Shows
	if m.scope != nil && m.scope.Role == roleColumn {
		return inColumn(m)
	}
	return eachText(m)
}

// inColumn looks for each text in any cell of a column.
func inColumn(m parts) plan.Plan {
	if len(m.Values) > 1 && m.Not != m.either || m.bare {
		return nil
	}
	var p plan.Plan
	for _, text := range m.Values {
		cell := &plan.Target{Name: text, Quoted: true, In: m.scope}
		p = append(p, plan.Op{Kind: plan.CheckVisible, Target: cell, Not: m.Not, Waits: m.Waits})
	}
	return p
}

// reads checks the text of a subject, or its value if it is a field.
func reads(m parts) plan.Plan {
	switch {
	case !canBeRead(m.Target), m.bare && isDescription(m.Target) && !figure.MatchString(m.Value):
		return nil
	case m.Target.Role == plan.RoleDropdown && m.Match == plan.Contains:
		return nil // as its value, or among its options
	case m.Target.Role == "cell" && m.Target.Name != "" && m.Target.In != nil && m.Target.In.Role == "row":
		m.Target = &plan.Target{Role: roleColumn, Name: m.Target.Name, In: m.Target.In}
	case m.Target.Role == roleColumn && (m.Target.In == nil || m.Target.In.Role != "row"):
		m.scope = m.Target
		return inColumn(m)
	}
	return eachText(m)
}

// eachText makes one check of each text. Under a negation only "or" is clear:
// `I do not see "A" and "B"` may deny both, or just the pair.
func eachText(m parts) plan.Plan {
	texts := m.Values
	if texts == nil {
		texts = []string{m.Value}
	}
	if len(texts) > 1 && m.Not != m.either || m.Not && m.bare && m.Target == nil {
		return nil
	}
	if m.Not && m.Match == plan.Shows {
		m.Match = plan.Contains
	}
	if m.Target != nil && slices.Contains(valueRoles, m.Target.Role) {
		m.Kind = plan.CheckValue
	}
	var p plan.Plan
	for _, text := range texts {
		m.Value, m.Values = text, nil
		p = append(p, m.Op)
	}
	return p
}

func positive(finish func(parts) plan.Plan) func(parts) plan.Plan {
	return func(m parts) plan.Plan {
		if m.Not {
			return nil
		}
		return finish(m)
	}
}

// visible refuses a description: "the dashboard" could be any link of that
// name, and the absence of words that were never on the page holds for ever.
func visible(m parts) plan.Plan {
	t := inScope(m.Target, m.scope)
	if t == nil || isDescription(t) || m.Not && t.Name != "" && !t.Quoted {
		return nil
	}
	m.Target = t
	return only(m)
}

// withinSubject reads `the dialog has a "Save" button`.
func withinSubject(m parts) plan.Plan {
	if m.Target.Role == "" || !canBeRead(m.scope) {
		return nil
	}
	return visible(m)
}

func opened(m parts) plan.Plan {
	if m.Target.Role != "dialog" {
		return nil
	}
	return visible(m)
}

func counted(m parts) plan.Plan {
	t := inScope(m.Target, m.scope)
	if t == nil || t.Name != "" && !t.Quoted && m.IsAbsence() {
		return nil
	}
	// What "the cart has 3 items" counts is for the app to say.
	if t.Role == roleItem && t.Name == "" && (t.In == nil || t.In.Role != "list" && t.In.CSS == "") {
		return nil
	}
	if t.In != nil && !canBeRead(t.In) {
		return nil
	}
	m.Target = t
	return only(m)
}

func ordered(m parts) plan.Plan {
	if len(m.Values) < 2 || m.either || m.Not {
		return nil
	}
	m.Target = m.scope
	return only(m)
}

// inState refuses the states that are plain adjectives unless they are said
// of a control: "the basket is empty", "dark mode is enabled".
func inState(m parts) plan.Plan {
	t := m.Target
	plain := slices.Contains([]string{"empty", "required", "invalid"}, m.Name)
	holdsValue := slices.Contains(valueRoles, t.Role) || t.Role == "" || t.Role == "list" && m.Name == "empty" || t.Role == "checkbox" && m.Name != "empty"
	meansOn := t.Role == "switch" && (m.Name == "enabled" || m.Name == "disabled")
	if isDescription(t) && (plain || m.Name != "checked") || plain && !holdsValue || meansOn {
		return nil
	}
	return only(m)
}

// located refuses what every URL holds, and a page's name in place of its address.
func located(m parts) plan.Plan {
	if m.Match != plan.Equals && strings.Trim(m.Value, "/") == "" && m.Match != plan.EndsWith {
		return nil
	}
	if m.Match == plan.Equals && !wording.IsURL(m.Value) && !strings.Contains(m.Value, "{{") && !strings.Contains(m.Value, "/") {
		return nil
	}
	return only(m)
}

func waitedFor(m parts) plan.Plan {
	if !m.Waits {
		return nil
	}
	return only(m)
}

// hasClass looks for a whole class: "active" is not in "not-active".
func hasClass(m parts) plan.Plan {
	if strings.Contains(m.Value, "{{") {
		return nil
	}
	m.Match, m.Value = plan.Regexp, `(^|\s)`+regexp.QuoteMeta(m.Value)+`(\s|$)`
	return only(m)
}

package grammar

import "github.com/openqa-go/openqa/internal/core/plan"

// The wordings of rules: claims and actions that depend on the page's data.
// ruleclaims.go finishes them, and loops.go reads "until".

// ruleChecks come before the other checks, which would take "the sum" for the name of an element.
var ruleChecks = []rule{
	{plan.CheckRemembered, `<remembered> ^ ($compares <said>|$matches <regexp>|$relation <operand>|$differs <said>)`, nil},
	{plan.CheckRemembered, `<remembered> ^ ($is (empty|blank) +not|($has|$is) <count> (characters|letters +name=letters|digits +name=digits) [long])`, ofLength},

	{plan.CheckSorted, `<column> $is ($sorted [by date +value=dates [,]] [$ordering]|in $direction order)`, nil},
	{plan.CheckSorted, `<sortable> $is $sorted ([$ordering] by <part>|by <part> [,] $ordering)`, sortedBy},
	{plan.CheckSorted, `<sortable> $is ($sorted $ordering|in $direction order)`, sortedWhole},

	{plan.CheckChange, `<measure> $moves`, moved},
	{plan.CheckChange, `<measure> $is ([<operand>] ($more|$less) than before|(higher +name=up|lower +name=down) [now]|the same as before +name=same|unchanged +name=same)`, moved},
	{plan.CheckChange, `<measure> $tensed ((go|goes|went|gone) [up +name=up|down +name=down]|change!|increase! +name=up|decrease! +name=down) from <least> to <operand>`, movedBetween},
	{plan.CheckChange, `$holds ([<count>] ($more|$less) <counted>|<count> <counted> ($more|$less)) than before $where +of=count`, countMoved},
	{plan.CheckChange, `$holds (as many|the same number of) <counted> as before $where +of=count +name=same`, countMoved},
	{plan.CheckCount, `$holds ([<count>] ($more|$less) <counted>|<count> <counted> ($more|$less)) than <base> $where`, countedAgainst},
	{plan.CheckCount, `$holds (as many|the same number of) <counted> as <base> $where +name=same`, countedAgainst},

	{plan.CheckNumber, `<measure> $relation (<operand>|<other>)`, ofAggregate},
	{plan.CheckNumber, `<values> $does (add!|sum!) up to +of=sum (<operand>|<other>)`, ofAggregate},

	{plan.CheckEvery, `$each ($shows|$contains|$has +match=shows) [the text] <texts> [(in|as) [its|their] <part>] +asks=check_text`, every},
	{plan.CheckEvery, `$each ($shows|$contains|$has) +match= [no +not] <target> +asks=check_visible`, every},
	{plan.CheckEvery, `$each $has $the <part> [that is|of] ($limit <operand>|<texts>) +asks=check_text`, every},
	{plan.CheckEvery, `$each ($compares (<texts>|<figure>)|$matches <regexp>|$is ($limit|$order) <operand>) +asks=check_text`, every},
	{plan.CheckEvery, `$each $is $state +asks=check_state`, every},
	{plan.CheckEvery, `$each $is [$drawn] $look +asks=check_look`, every},
	{plan.CheckEvery, `<column> ((contains|has|shows|lists) only|only (contains|has|shows|lists)|should (only (contain|show)|(contain|show) only)) <texts> +asks=check_text`, every},

	{plan.CheckError, `(no +not|a|an) $errors $appears $where`, errorShown},
	{plan.CheckError, `$see (no +not|a|an|any) $errors [$visible] $where`, errorShown},
	{plan.CheckError, `(($page|<scope>) $shows|<scope> ($has|$contains)) +match= (no +not|a|an|any) $errors`, errorShown},
}

// lateRuleChecks take what the other checks leave.
var lateRuleChecks = []rule{
	{plan.CheckNumber, `<measure> $is <count> ($more|$less) than <base>`, offset},
	{plan.CheckNumber, `<measure> $is ($limit|$order) (<operand>|<other>)`, ofShown},
	{plan.CheckNumber, `<measure> ($does equal! [to]|$is (equal to|the same as)) <other>`, ofShown},
	{plan.CheckNumber, `<measure> $is between <least> and <operand>`, between},
	{plan.CheckText, `<subject> ($is the same as|$differs) <literal>`, reads},
	{plan.CheckLook, `(<spelled> $is [$drawn]|<subject> $is $drawn|$see <spelled> (in|$drawn)) $look`, looks},
}

// ruleActions come before the other actions.
var ruleActions = []rule{
	{plan.RememberMatch, `$keep $the (text|number|code|value|word|string) (matching|that matches) [the] [regex|regexp|pattern] (<slashed>|<pattern>) $where as <variable>`, keptMatch},
	{plan.RememberAttribute, `$keep [the] (<attribute> (of|from)|(attribute <anyattribute>|<anyattribute> attribute) (of|from|on)) <subject> as <variable>`, nil},
	{plan.RememberNumber, `$keep (<measure>|how many <counted> $where (there are|are $visible) $where +of=count) as <variable>`, keptNumber},
}

var rulePhrases = map[string]string{
	"keep":  `remember~|store~|save~|note~|capture~|record~`,
	"each":  `(every [single]|each [of the]|all [of] [the]|(no|none of the) +none) <members>`,
	"holds": `(<scope>|$page) ($has|$shows|$contains) +match=|$see`,

	"sorted": `sorted|ordered|listed`,
	"direction": `(ascending|asc|increasing) +name=ascending|(descending|desc|decreasing) +name=descending` +
		`|(alphabetical +value=texts|chronological +value=dates|numerical +value=numbers) +name=ascending` +
		`|reverse (alphabetical +value=texts|chronological +value=dates) +name=descending`,
	"ordering": `$ranking|<open> $ranking <close>`,
	"ranking": `[in] $direction [order]` +
		`|(alphabetically +value=texts|chronologically +value=dates|numerically +value=numbers) +name=ascending [[,] [in] (ascending|descending +name=descending) [order]]` +
		`|[alphabetically] ([from] a to z|a-z) +name=ascending +value=texts|[alphabetically] ([from] z to a|z-a) +name=descending +value=texts` +
		`|([from] (low|lowest|smallest) to (high|highest|largest) +name=ascending|[from] (high|highest|largest) to (low|lowest|smallest) +name=descending` +
		`|(lowest|smallest|cheapest) first +name=ascending|(highest|largest|biggest|most expensive) first +name=descending) +value=magnitudes` +
		`|((oldest|earliest) first|[from] (oldest|earliest) to (newest|latest)) +name=ascending +value=dates` +
		`|((newest|latest|most recent) first|[from] (newest|latest) to (oldest|earliest)) +name=descending +value=dates`,

	"more":   `(more|higher|greater|larger|bigger) +name=up`,
	"less":   `(less|fewer|lower|smaller) +name=down`,
	"tensed": `$does|(has|have|should have|must have) $now|did $now`,
	"moves": `$tensed ((go|goes|went|gone) (up +name=up|down +name=down)|(increase!|increment!|rise|rises|rose|risen|grow|grows|grew|grown) +name=up` +
		`|(decrease!|decrement!|drop!|fall|falls|fell|fallen|shrink|shrinks|shrank|shrunk) +name=down|change! +name=changed) [$distance]` +
		`|$is ((increased|incremented) +name=up|(decreased|decremented|reduced) +name=down) [$distance]|$is (up +name=up|down +name=down) $distance` +
		`|$tensed (stay!|remain!) (the same|unchanged) +name=same`,
	"distance": `by [exactly|$limit] <operand>`,

	"order":    `(higher|larger|bigger) than +match=more_than|above +place +match=more_than|((lower|smaller) than|below +place) +match=fewer_than|(greater|more) than or equal to +match=at_least|(less|fewer) than or equal to +match=at_most`,
	"relation": `$equals|$does match!|$is the same as|$is ($limit|$order)`,
	"differs":  `($is different (from|to|than)|$does differ! from) +not`,

	"extreme": `(highest|largest|biggest|greatest|maximum|max) +of=maximum|(lowest|smallest|minimum|min) +of=minimum`,

	"drawn": `(shown|displayed|highlighted|written|marked|coloured|colored|printed) [in|as]|in`,
	"look": `red +name=red|orange +name=orange|yellow +name=yellow|green +name=green|blue +name=blue|purple +name=purple|pink +name=pink` +
		`|(grey|gray) +name=grey|black +name=black|white +name=white|bold +name=bold|(italic|italics) +name=italic|underlined +name=underlined` +
		`|(struck (through|out)|crossed out) +name=struck_through`,
	"errors": `[validation] (error|errors|error (message|messages))`,
}

// The patterns of this file's slots.
const (
	columnWords = `[the] [(values|cells|entries|dates|names|numbers|amounts|prices) (in|of) [the]] ((<quotedname>|<name>) column|column <quotedname>) [(of|in) <scope>]`

	// valuesWords are the ways to name numbers that are added up.
	valuesWords = `[all] [of] (<column>|[the] <quotedname> [values|cells] [(of|in) <scope>] +column|[the] <members>)`

	measureWords = `[the] ((sum|total) +of=sum|(average|mean) +of=average) [value] (of|in) <values>
		| [the] $extreme [value|number|amount] (of|in) <values>
		| [the] ($extreme|average +of=average) <quotedname> [value] [(of|in) <scope>] +column
		| [the] [total] (number|count) of <counted> [$visible] $where +of=count
		| [the] row count [(of|in) <scope>] +of=count +rows
		| [[the] (text|value) (of|in)] <subject>`

	membersWords = `(value|values|cell|cells|entry|entries) (in|of) <column>
		| <counted> [(of|in|inside|within|on) (<scope>|$page)] [(containing|with|that (contains|contain)) <filter>]
		| <quotedname> [value|values] [(of|in) <scope>] +column`

	// rankedWords pick a row by one of its values.
	rankedWords = `$the [<nth>] (<role>|$thing) (with|having|(that|which) has) the
		((highest|largest|biggest|greatest|maximum|max|most|latest|newest|most recent) +of=maximum
		|(lowest|smallest|minimum|min|least|fewest|earliest|oldest) +of=minimum) [value in] <rankedby>`
)

package grammar

import "github.com/openqa-go/openqa/internal/core/plan"

var checks = []rule{
	{plan.CheckURL, `($url|[the] [current|url] path) ^ $compares <address>`, located},
	{plan.CheckURL, `($url|[the] [current|url] path) ^ $matches <regexp>`, located},
	{plan.CheckURL, `([the] [current] address $compares|$url $does (change! to|become!|update! to)) <url>`, located},
	{plan.CheckURL, `[$person|$page] ($is|am $now) ((redirected|taken|sent|navigated|brought|returned|directed|forwarded) [back] to|[back] (on|at)) ($place|$home)`, located},
	{plan.CheckURL, `[$person|$page] $does (land~ on|arrive~ (at|on)|end~ up (at|on)|redirect~ to) $place`, located},
	{plan.CheckURL, `[the] (navigation|redirect) to $place`, waitedFor},
	{plan.CheckURL, `$page $has [the|a] url <address>`, located},
	{plan.CheckStatus, `$status ^ ($equals|$is $limit) <status>`, nil},
	{plan.CheckStatus, `($page|[the] (response|server)) ($has|$does (return!|respond! with)) ($the [http] status [code] [of] <status>|$the <status> [status [code]|error])`, nil},
	{plan.CheckStatus, `$person $does (get!|receive!) $the (<status> [http] (response|status [code])|$status [of] <status>)`, nil},
	{plan.CheckStatus, `$page $loaded [successfully]`, loaded},
	{plan.CheckTitle, `$title ^ ($compares <said>|$matches <regexp>)`, nil},
	{plan.CheckTitle, `$page ($has [the|a] title [of|containing +match=contains]|$is titled) <literal>`, nil},

	{plan.CheckDownload, `$fetched ($is (named|called)|$has [the] name|(name|filename) $compares|$is) <literal>`, nil},
	{plan.CheckDownload, `$fetched [content|contents] $contains [the text] <literal> +name=content`, nil},
	{plan.CheckDownload, `$file <literal> [file] $is downloaded`, nil},
	{plan.CheckDownload, `((a|the) file $is downloaded|(a|the) download (starts|begins|$is started)) +match=present`, nil},
	{plan.CheckTabs, `$bound <count> (tab|tabs|browser tabs|windows|$window) $is open|there $is $bound <count> (open (tab|tabs)|(tab|tabs) open|browser tabs [open])`, nil},
	{plan.CheckTabs, `a new (tab|$window) ($does open!|($is|has) (opened|open)) +match=at_least +value=2`, nil},
	{plan.CheckDialog, `$native (($shows|$compares) [the text] <literal>|($is ($visible|open|opened)|appears|opens) +match=present)`, nil},

	{plan.CheckOrder, `<texts> $is [$visible] in (this|that) order $where`, ordered},
	{plan.CheckOrder, `(<texts> appear|$see <texts>) in [this|that] order $where`, ordered},
	{plan.CheckOrder, `<earlier> ($is [$visible]|$does (appear~|come~)) (before|above) <earlier> $where`, ordered},
	{plan.CheckOrder, `<earlier> ($is [$visible]|$does (appear~|come~)) (after|below) <later> $where`, ordered},
	{plan.CheckOrder, `$see <earlier> ((before|above) <earlier>|(after|below) <later>) $where`, ordered},

	{plan.CheckText, `$see ^ ($texts|[[the] text] <caption>|$the (text|$notice) [:|saying] <sentence>) [$visible] $where`, seen},
	{plan.CheckText, `($see|$page ($shows|$contains)) ($the text matching <pattern>|<slashed>) $where`, seenPattern},
	{plan.CheckText, `$see <literal> as <subject>`, reads},
	{plan.CheckText, `($person $does (get!|receive!)|it $shows) $the ($notice $saying <texts>|<texts> $notice) $where`, seen},
	{plan.CheckText, `$see ^ no +not $texts $where`, seen},
	{plan.CheckText, `$texts ^ $appears $where`, seen},
	{plan.CheckText, `[the] text <caption> $appears $where`, seen},
	{plan.CheckText, `$texts ($in <scope>|$in $page) $appears`, seen},
	{plan.CheckText, `$texts $is ((in|inside|within|on) (<scope>|$page)|((removed|gone) +waits|missing|absent) from (<scope>|$page) +not)`, seen},
	{plan.CheckText, `(no +not $texts|neither +not <texts>) $appears $where`, seen},
	{plan.CheckText, `$page ^ ($shows|$contains|$has) ([no +not] $texts|[[the] (text|message)] (<caption>|<sentence>))`, seen},
	{plan.CheckText, `(a|an) $message ($shows|$contains|$does (read|reads)) <texts>`, seen},
	{plan.CheckText, `(a|an) $message ($is $visible|appears|should appear) (:|saying|with [the] (text|message)) <texts>`, seen},
	{plan.CheckText, `is $texts $visible $where`, seen},
	{plan.CheckText, `(does|do) $page (show|contain|say|display|include) $texts`, seen},

	{plan.CheckCount, `$see ^ $bound <count> <counted> [$visible] $where`, counted},
	{plan.CheckCount, `$bound <count> <counted> ($appears|$is) $where`, counted},
	{plan.CheckCount, `($page|<scope>) ($has|$shows|$contains) +match= $bound <count> <counted>`, counted},
	{plan.CheckCount, `[the] (number|count) of <counted> $where $equals $bound <count>`, counted},

	{plan.CheckVisible, `$see ^ [no +not] <target> [$visible] $where`, visible},
	{plan.CheckVisible, `$page ($shows|$contains|$has) +match= [no +not] <target>`, visible},
	{plan.CheckVisible, `<scope> ($shows|$contains|$has) +match= [no +not] <spelled>`, withinSubject},
	{plan.CheckVisible, `<target> ^ $appears $where`, visible},
	{plan.CheckVisible, `no +not <target> $appears $where`, visible},
	{plan.CheckVisible, `<target> ($is (open|opened|closed +not +waits)|$does (open~|close~ +not +waits))`, opened},
	{plan.CheckVisible, `$see [both] [the] (<texts> <roles>|<roles> <texts>) $where`, eachNamed(visible)},
	{plan.CheckVisible, `[both] [the] (<texts> <roles>|<roles> <texts>) $appears $where`, eachNamed(visible)},
	{plan.CheckState, `[both] [the] (<texts> <roles>|<roles> <texts>) $is $state`, eachNamed(inState)},
	{plan.CheckVisible, `is <target> $visible $where`, visible},

	{plan.CheckValue, `[the] [option] <literal> [option] $is (selected|chosen) (in|for|from) <chooser>`, nil},
	{plan.CheckValue, `<chooser> $has [the] [option] <literal> selected`, nil},
	{plan.CheckValue, `[the] (selected (option|value)|value) (of|in) <subject> ($compares <said>|$matches <regexp>)`, nil},
	{plan.CheckValue, `<target> ^ ($has|$does (match~|hold~)) [the|a] value [of] <said>`, nil},
	{plan.CheckValue, `<field> $contains [the] value <said>`, nil},
	{plan.CheckValue, `<field> (value $compares|$is (set to|filled with)) <said>`, nil},

	{plan.CheckState, `<target> ^ ($is|[to] become~|[$not]) $state`, inState},
	{plan.CheckState, `<target> ^ $has [the] focus +name=focused`, inState},
	{plan.CheckState, `<spelled> ($contains|$has) (any +not|a +not|no) (text|value) +match= +name=empty`, nil},
	{plan.CheckState, `is <target> $state`, inState},
	{plan.CheckState, `$see <target> [is] $state`, inState},

	{plan.CheckAttribute, `<target> ^ $has $the (attribute <property>|<property> attribute) ((of|with [the] value|set to|equal to|=|containing +match=contains) <literal>|<literal>|+match=present)`, nil},
	{plan.CheckAttribute, `[the] (attribute <property>|<property> attribute) (of|from|on|for) <subject> ($compares <literal>|$matches <regexp>)`, nil},
	{plan.CheckAttribute, `<target> ^ $has $the (placeholder +name=placeholder [text]|href +name=href|src +name=src|alt +name=alt [text]) [of] <literal>`, nil},
	{plan.CheckAttribute, `[the] (placeholder +name=placeholder|href +name=href|src +name=src) of <subject> $compares <literal>`, nil},
	{plan.CheckAttribute, `<target> ^ ($has|$contains) $the [css] class <literal> +name=class`, hasClass},
	{plan.CheckAttribute, `<target> ^ $does (point~|link~) to <address> +name=href`, nil},
	{plan.CheckStyle, `<target> ^ $has $the (css [property|attribute]|style) <property> [of|with [the] value|set to|equal to|:] <literal>`, nil},
	{plan.CheckStyle, `[the] (css [property|attribute]|style) <property> (of|from|on|for) <subject> $compares <literal>`, nil},

	{plan.CheckText, `<target> ^ ($shows|$contains) ([no +not] $texts|<figure>)`, reads},
	{plan.CheckText, `<target> $does (say! +match=shows|read|reads) <sentence>`, quotesLoosely},
	{plan.CheckText, `<target> ^ $is $limit <count>`, reads},
	{plan.CheckText, `<target> ^ $has [no +not|the] (text|message|label) <literal>`, hasText},
	{plan.CheckText, `<scope> $has [no +not] <texts>`, holdsText},
	{plan.CheckText, `<target> ^ ($compares [[the] text] <said>|$matches <regexp>)`, reads},
	{plan.CheckText, `([the] (text|content) (of|in) <target>|<spelled> text) ($compares <said>|$matches <regexp>)`, reads},
	{plan.CheckText, `<target> ($appears|$does open~) (with [the] [text|message]|saying|containing|showing) <texts> +match=shows`, positive(reads)},
	{plan.CheckText, `(does|do) <target> ((show|say|display) +match=shows|(contain|include) +match=contains|read|equal) <literal>`, reads},
}

// fragments are checks with no verb. They count only after a lead-in or
// under verify:, and only as a step's last check: the first half of
// `Wait for "A" and "B" to disappear` is no check of its own.
var fragments = []rule{
	{plan.CheckText, `[for +mayact=no] [[the] (presence|absence +not) of +mayact=no] $texts $where`, unlessOrder(seen)},
	{plan.CheckText, `$the ($tone message $saying <texts>|<texts> $tone message) $where`, seen},
	{plan.CheckCount, `$bound <count> <counted> $where`, unlessOrder(counted)},
	{plan.CheckVisible, `[for] [the] (presence|visibility|absence +not) of <spelled> [$in $page]`, visible},
	{plan.CheckVisible, `[for +mayact=no] <spelled> [$in $page]`, unlessOrder(named)},
	{plan.CheckText, `<target> : <said>`, unlessOrder(reads)},
}

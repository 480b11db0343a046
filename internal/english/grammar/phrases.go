package grammar

// phrases are the pieces that patterns share, as $name.
var phrases = map[string]string{
	// What may stand before a step.
	"opener": `[given|when|then|and [then]|but|now|next ,|first ,|finally|also|after that|afterwards] [,] [please]`,
	"person": `i|we|you|they|he|she|[the|a] (user|users|customer|visitor|admin|shopper|guest|tester)`,
	"actor":  `[$person [then|now|also|have|has|will]]`,
	"verify": `[$person] (verify~|assert~|check~|ensure~|confirm~|validate~|expect~|make~ sure|observe~)`,
	"await":  `[$person] (wait~ (until|till|for)|await~) +waits`,
	"lead":   `[$verify [that|if|whether|:]|$person [should|can] see~ that|$await]`,

	"the":  `[the|a|an]`,
	"in":   `in|inside [of]|within|on|at|from`,
	"into": `in|into|in to|inside|on|onto|to|at|within`,
	"page": `[the] [current|web|whole] (page|screen|site|website|app|application|body|document|browser|window) [text|content|body]`,

	// Verbs of checks. Each negation is a mark, so that none can be dropped.
	"not":   `(not|no longer) +not`,
	"modal": `should|must|shall|will|does|do`,
	"is":    `(is|are|was|were|gets|get) [now|also|$not] [being]|(should|must|shall|will) [now|also|$not] be|[$not] to be|to $not be|(has|have) [$not] been`,
	"does":  `[now|also|$modal [now|also|$not]|[$not] to|to $not|no longer +not]`,
	"see": `[$person] [(should|must|can|could|will|do|does|am|is|are) [now|also|$not] [[be] able to]|now|also|no longer +not|to] (see|sees|saw|seeing)` +
		`|[$person] can [$not] find|$person $is shown|there ($is|$does (exist~|appear~))|(is|are) there`,
	"visible":  `[clearly] (visible|displayed|shown|showing|present|rendered|listed|seen)`,
	"hidden":   `(hidden|invisible|gone|absent) +not`,
	"appears":  `$is ($visible|$hidden)|[$not] $visible|$does (appear~|exist~|show~ [up]|display~)|[to] become~ ($visible|$hidden)|$vanishes`,
	"vanishes": `[should|must|will|to|has|have] (disappear~|vanish~|go~ away) +not +waits`,
	"shows":    `$does (show~|display~|say~|list~) +match=shows|$is (showing|displaying) +match=shows`,
	"contains": `$does (contain~|include~|mention~) +match=contains`,
	"equals":   `$is [exactly|equal to|set to]|$does (equal~ [to]|read|reads) [exactly]|$does (show~|display~|say~) exactly`,
	"has":      `$does (has|have)`,
	"compares": `$equals|$contains|$does (start~|begin~) with +match=starts_with|$does end~ with +match=ends_with`,
	"matches":  `$does match~ [the] [regex|regexp|pattern|regular expression]`,
	"bound":    `[exactly|only|just|$limit]`,
	"limit": `(at least|a minimum of|no (fewer|less) than) +match=at_least|(at most|a maximum of|no more than) +match=at_most` +
		`|(more than|greater than|over) +match=more_than|(fewer than|less than|under) +match=fewer_than`,
	"state": `(checked|ticked) +name=checked|(unchecked|unticked) +name=checked +not|selected +name=selected` +
		`|(unselected|deselected) +name=selected +not|(enabled|clickable) +name=enabled|disabled +name=disabled` +
		`|(focused|focussed|in focus) +name=focused|editable +name=editable|(readonly|read-only|read only) +name=readonly` +
		`|required +name=required|invalid +name=invalid|expanded +name=expanded|collapsed +name=expanded +not` +
		`|pressed +name=pressed|(empty|blank|cleared) +name=empty`,

	// Texts, and the nouns that merely say that they are texts.
	"message": `[error|success|warning|validation|confirmation|welcome|info|status|flash|toast] (message|text|notification|notice)` +
		`|error|warning|toast|word|words|phrase|string|label|content`,
	"saying": `[:|saying|reading|stating|containing|(that|which) (says|reads|contains)|with [the] (text|message)]`,
	"texts":  `$the $message $saying <texts>|$the <texts> $message|[both] <texts>`,
	"where":  `[[anywhere|somewhere] $in $page|on screen|$in <scope>|under <section>]`,
	"value":  `[[the] (text|value|word|number|string)] <value>`,
	"quoted": `[[the] (text|value|word|number|string)] <literal>`,

	// Parts of targets.
	"called": `[:|named|called|labelled|labeled|titled|saying|(that|which) (says|reads)` +
		`|with [the|a] (text|label|name|title|caption|heading|placeholder [text]|aria-label|alt [text]|tooltip)]`,
	"thing":    `(todo|task|product|record|result|post|file|folder) +role=item`,
	"holding":  `containing [[the] text]|(that|which) (contains|has|shows) [[the] text]|with|having|showing|for|of`,
	"narrowed": `[<nth>] [(checked|ticked) +state=checked|(unchecked|unticked) +state=not_checked|selected +state=selected|disabled +state=disabled|enabled +state=enabled|focused +state=focused]`,

	// Parts of actions.
	"click": `[(find~|locate~) and] [left] (click~|left-click~|tap~) [on]`,
	"tail":  `[on [the] page] [[,] (<times> times|twice +twice|once|again)] [[,] [in order] to <purpose>] [[,] $ifthere]`,
	"ifthere": `(if [it is|it|there is one] (present|visible|shown|displayed|available|there|exists|appears|shows [up])` +
		`|when (present|visible|shown)) +optional`,
	"key":     `(<key>|$the <anykey> (key|keys)|$the (key|keys|shortcut|keyboard shortcut) <anykey>) [on the keyboard]`,
	"url":     `[the] (url|address|uri|link)|[the] (current|page|browser|current page|page's) (url|address)|[the] (url|address) of the page|the address bar`,
	"title":   `[the] [page|page's|document|browser|window|tab|browser tab|current page] title|[the] title of the (page|document|tab)`,
	"place":   `[$the (url|page|path|address|site|website) [:|at]] <url>|$the [<label>] (page|site|website|app|application|homepage) [at|:|on] <url>|$the <url> (page|url|path|site|website)`,
	"home":    `[the] (base url|homepage|home page|root url) +value=/`,
	"dialog":  `[the|a|an] [browser|browser's|native|javascript|js] ((confirm|confirmation|alert|prompt) [dialog|box|popup]|dialog [box])`,
	"window":  `browser tab|browser window|window|popup window|pop-up window`,
	"storage": `(local|session|local and session|browser|web) storage|localstorage|sessionstorage|storage`,
	"file":    `[the|a] [file|files|image|photo|document] [named|called]`,
	"fetched": `[the] (downloaded file|download)`,
}

package grammar

// phrases are the pieces that patterns share, as $name.
var phrases = map[string]string{
	// What may stand before a step.
	"opener": `[given|when|then|and [then]|but|now|next ,|first ,|finally|also|after that|afterwards] [,] [please]`,
	"person": `i|we|you|they|he|she|[the|a|an] (user|users|customer|visitor|admin|administrator|shopper|guest|tester|member|buyer|student|teacher)`,
	"actor":  `[$person [then|now|also|again|have|has|will]]`,
	"verify": `[$person] (verify~|assert~|(check~|confirm~) +mayact|ensure~|validate~|expect~|make~ sure|observe~)`,
	"await":  `[$person] (wait~ (until|till|for|on)|await~) +waits`,
	"lead":   `[$verify [that|if|whether|:]|[$person] [should|can] (see~|notice~) that|$await]`,

	"the":  `[the|a|an]`,
	"in":   `in|inside [of]|within|on|at|from`,
	"into": `in|into|in to|inside|on|onto|to|at|within`,
	"page": `[the] [current|web|whole] (page|screen|site|website|app|application|body|document|browser|window) [text|content|body]`,

	// Verbs of checks. Each negation is a mark, so that none can be dropped.
	"not":   `(not|no longer +waits) +not`,
	"now":   `[now|also|still] [$not]`,
	"modal": `should|must|shall|will|does|do`,
	"is": `(is|are|was|were|gets|get) $now [being]|(should|must|shall|will) $now be|[$not] to be|to $not be|(has|have) [$not] been` +
		`|[should|must|will|to] (remain!|stay!)`,
	"does": `[$modal] $now|[$not] to|to $not`,
	"see": `[$person] [(should|must|can|could|will|do|does|am|is|are) $now [[be] able to]|now|also|still|no longer +not +waits|[expect~] to] (see|sees|saw|seeing)` +
		`|[$person] can [$not] find|$person $is (shown|presented with)|there ($is|$does (exist!|appear!))|(is|are) there`,
	"visible": `[clearly] (visible|displayed|shown|showing|present|rendered|listed|seen)`,
	"hidden":  `(hidden|invisible|gone +waits|absent) +not`,
	"appears": `$is ($visible|$hidden)|[$not] $visible|$does (appear~|exist~|show! [up]|display!|pop! up)` +
		`|[to|should] become~ ([$not] $visible|$hidden) +waits|$vanishes`,
	"vanishes": `[should|must|will|to|has|have] (disappear~|vanish~|go~ away) +not +waits`,
	"shows":    `$does (show!|display!|say!|list!) +match=shows|$is (showing|displaying) +match=shows`,
	"contains": `$does (contain!|include!|mention!) +match=contains`,
	"equals":   `$is [exactly|equal to|set to]|$does (equal~ [to]|read|reads) [exactly]|$does (show!|display!|say!) exactly`,
	"has":      `$does (has|have)`,
	"compares": `$equals|$contains|$does (start!|begin!) with +match=starts_with|$does end! with +match=ends_with`,
	"matches":  `$does match! [the] [regex|regexp|pattern|regular expression]`,
	"bound":    `[exactly|only|just|$limit]`,
	"limit": `(at least|a minimum of|no (fewer|less) than) +match=at_least|(at most|a maximum of|no more than) +match=at_most` +
		`|(more than|greater than|over) +match=more_than|(fewer than|less than|under) +match=fewer_than`,
	"state": `(checked|ticked) +name=checked|(unchecked|unticked) +name=checked +not|selected +name=selected` +
		`|(unselected|deselected) +name=selected +not|(enabled|clickable) +name=enabled|disabled +name=disabled` +
		`|(focused|focussed|in focus) +name=focused|editable +name=editable|(readonly|read-only|read only) +name=readonly` +
		`|required +name=required|invalid +name=invalid|expanded +name=expanded|collapsed +name=expanded +not` +
		`|active +name=active|pressed +name=pressed|(empty|blank|cleared) +name=empty`,

	// Texts, and the nouns that merely say that they are texts.
	"tone":    `error|success|warning|validation|confirmation|welcome|info|information|status|flash|toast|failure|inline`,
	"notice":  `[$tone] [$tone] (message|notification|notice|error|warning|toast|snackbar)|$tone (text|banner)`,
	"message": `[following] ($notice|text|word|words|phrase|string|label|content)`,
	"saying":  `[:|saying|reading|stating|containing|(that|which) (says|reads|contains|states)|with [the] (text|message)]`,
	"texts":   `$the $message $saying <texts>|$the <texts> $message|[both|the following [:]] <texts>`,
	"where":   `[[anywhere|somewhere] $in $page|on screen|$in <scope>|under <section>] [(anymore|any more|any longer) +waits]`,
	"value":   `[[the] (text|value|word|number|string)] <value>`,
	"quoted":  `[[the] (text|value|word|number|string)] <literal>`,

	"error":  `[validation|inline|field] error [message|text]|validation message`,
	"beside": `(under|below|beneath|underneath|next to|beside|for|on|at|in)`,

	// Parts of targets.
	"toast": `((toast|snackbar|snack bar) [message|notification]|notification [message]|flash message) +role=toast`,
	"called": `[:|named|called|labelled|labeled|titled|saying|(that|which) (says|reads)` +
		`|with [the|a] (text|label|name|title|caption|heading|placeholder [text]|aria-label|alt [text]|tooltip)]`,
	"thing":      `(todo|task|product|record|result|post|file|folder|project|activity|ticket|event) +role=thing`,
	"containing": `(containing|(that|which) (contains|contain|includes)) [[the] text]|whose (name|text|label) contains|with (text|a name|a label) (containing|that contains)`,
	"holding":    `$containing|(that|which) (has|shows) [[the] text]|with|having|showing|for|of`,
	"my":         `the|a|an|<my>|<its>|`,
	"narrowed":   `[<nth>] [(checked|ticked) +state=checked|(unchecked|unticked) +state=not_checked|selected +state=selected|disabled +state=disabled|enabled +state=enabled|focused +state=focused]`,

	// Parts of actions.
	"click": `[(find~|locate~) and] [left|single] (click~|left-click~|tap~) [on]`,
	"types": `(type~ [in]|key~ in) +name=keys`,
	"tail":  `[on [the] page] [[,] $often|<open> $often <close>] $why [[,] $ifthere|<open> $ifthere <close>]`,
	"often": `<times> times|twice +twice|once|again`,
	"why":   `[[,] [in order] to <purpose>|<open> to <purpose> <close>]`,
	"sort":  `[valid|invalid|correct|incorrect|wrong|registered|unregistered|existing]`,
	"ifthere": `(if [it is|it|there is one] (present|visible|shown|displayed|available|there|exists|appears|shows [up])` +
		`|when (present|visible|shown)) +optional`,
	"key":    `(<key>|$the <anykey> (key|keys)|$the (key|keys|shortcut|keyboard shortcut) <anykey>) [on the keyboard]`,
	"url":    `[the] (url|uri)|[the] (current|page|browser|current page|page's|new|web|site) url|[the] (page|browser|current page|page's|web) address|[the] (url|address) of the page|the address bar`,
	"title":  `[the] [page|page's|document|browser|window|tab|browser tab|current page] title|[the] title of the (page|document|tab)`,
	"place":  `[$the (url|page|path|address|site|website|link|route) [:|at|as]] <url>|$the [<label>] (page|site|website|app|application|homepage|url) ([at|:|on|with [the] url] <url>|<open> <url> <close>)|$the <url> (page|url|path|site|website)`,
	"home":   `[the] (base url|homepage|home page|root url|site root) +value=/`,
	"dialog": `[the|a|an] [browser|browser's|native|javascript|js] ((confirm|confirmation|alert|prompt|beforeunload) [dialog|box|popup]|dialog [box]|alertbox|confirmbox)`,
	"native": `[the|a|an] ((browser|native|javascript|js) (dialog|alert|confirm|prompt) [dialog]|alertbox|confirmbox)|a prompt`,
	"status": `[the] ((response|http|http response|page's|response's) (status [code]|code)|[page] status code)`,
	"loads": `to [fully|completely] (load|settle|reload|render|finish loading|be [fully|completely] (loaded|ready)) [fully|completely]` +
		`|$loaded|loads [fully|completely]|load|settles`,
	"loaded":  `(is|has|has been|should be) [fully|completely] (loaded|settled|ready)|(has finished|finishes|is done) loading|has loaded (fully|completely)`,
	"screen":  `[the|my] [browser] (window|viewport|browser|screen) [size]`,
	"window":  `browser tab|browser window|window|popup window|pop-up window`,
	"storage": `(local|session|local and session|browser|web) storage|localstorage|sessionstorage|storage`,
	"file":    `[the|a] [file|files|image|photo|document] [named|called]`,
	"fetched": `[the] (downloaded file|download)`,
}

package lexicon

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// CommandMarkup is a CSS selector for the links whose markup says that they
// act: they send another method than GET, or ask for confirmation.
const CommandMarkup = `[data-method]:not([data-method=get i]), [data-turbo-method]:not([data-turbo-method=get i]), ` +
	`[data-confirm], [data-turbo-confirm], [hx-confirm], [hx-post], [hx-put], [hx-patch], [hx-delete], [onclick*="confirm("]`

var (
	// goings open a name that only leads somewhere, whatever follows them.
	goings = Words(`show open browse read learn explore discover visit back previous continue more about contact help search
		login register download compare shop meet get how what why who where when which all forgot forgotten new manage`)

	// verbs are hardly ever the first word of a place's name.
	verbs = Words(`abandon abort accept acknowledge activate add adopt advance allocate append apply appoint approve assign attach
		authorize authorise cancel change choose close complete confirm connect consume convert decrease decrement
		demote deploy detach disconnect dispatch donate duplicate edit eject elevate enable end enrol enroll evict execute
		expire expunge finish flush forget forgive generate give grant hide ignore impersonate increase increment initiate install
		invalidate invite join kick kill launch leave make mark merge migrate move mute notify nuke overwrite
		pause perform promote provision prune publish put reboot recall redeem redo refresh reject relinquish remind rename
		renew repair replace resign resolve resume retire retry retract revive rollback rotate save scrap seal seize select sell submit
		set settle shred sign snooze spend stop subscribe surrender swap switch sync take terminate throw toggle trigger truncate turn
		upvote downvote upgrade downgrade use validate verify void wake zap become`)

	// nounVerbs name a deed, or else qualify the noun of a place: "Order now", "Order history".
	nounVerbs = Words(`award backup bid book bookmark boost build bump cash check claim clean clone commit copy credit deposit dislike
		empty export favorite file fire fix flag follow force fork freeze hold import index issue kudos like link lock log mail order
		pin place play post print process pull push queue quit raise rate release reply report request reserve return roll run scan
		schedule seed share ship shut star start tag test tip update upload vote watch`)

	// placeNouns end the name of a place.
	placeNouns = Words(`history list lists log logs notes requests details overview summary status guide guides policy page pages
		settings center centre manager management tracker queue archive info form report reports results types templates`)

	// alone are the nounVerbs that name a place when nothing follows them.
	alone = Words("start index log file mail issue link tag test commit book credit check queue schedule post place order report build release")

	// objects follow a verb, known or not: "Shelve this", "Tidy all".
	objects = Words("this these it them me my all everything everyone selected now again forever permanently anyway as")

	// foreign are everyday commands of other languages.
	foreign = Words(`löschen loeschen entfernen abmelden ausloggen kaufen bestellen kündigen veröffentlichen stornieren
		supprimer effacer déconnexion déconnecter acheter payer publier annuler résilier eliminar borrar comprar pagar publicar
		cancelar cerrar salir excluir apagar remover sair elimina cancella acquista esci verwijderen uitloggen afmelden kopen
		usuń wyloguj удалить выйти купить 删除 退出 注销 购买 削除 ログアウト 購入 삭제 로그아웃`)

	// dismissals are the words of a control that only takes a notice out of the way.
	dismissals = Words(`close cancel ok accept reject skip hide continue stay keep understand understood no not thanks thank you maybe
		later remind all only necessary essential cookies cookie banner dialog modal popup window notice notification message
		overlay panel menu sidebar tour tip newsletter survey chat signed logged in i x`)

	// verbEnding ends words that are nearly always verbs.
	verbEnding = regexp.MustCompile(`^\pL{3,}(ify|ize|alise|inate|erate|ulate|ivate)$`)

	// forgeryToken names a parameter that only a request which changes something needs.
	forgeryToken = regexp.MustCompile(`(?i)csrf|xsrf|nonce|sess_?key|tok(en)?$`)

	// deedParameter names a parameter whose value says what to do.
	deedParameter = regexp.MustCompile(`(?i)^_?(do|act|action|op|cmd|command|task|method)$`)
)

// IsCommand reports whether a link or a button reads as a command, which may
// change something, and not as a place. Its name or its address may be "".
// It errs towards commands, and is the one test of what may be opened or
// pressed when no step asked for it.
func IsCommand(name, address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return true
	}
	route := u.Path + "/" + u.Fragment
	segments := strings.FieldsFunc(route, func(r rune) bool { return r == '/' })
	if query, _ := url.QueryUnescape(u.RawQuery); Risky(name, route, query) || queryCommands(u.Query()) {
		return true
	}
	if n := len(segments); n > 1 && (segments[n-1] == "new" || segments[n-1] == "edit") { // the address of a form
		return false
	}
	return nameCommands(name) || pathCommands(segments)
}

// ClearsTheWay reports whether a control may be pressed to get past it: it is
// no command, or one that only dismisses something.
func ClearsTheWay(name, address string) bool {
	terms := Terms(split(name))
	dismisses := !slices.ContainsFunc(terms, func(term string) bool { return !dismissals[term] })
	return !IsCommand(name, address) || dismisses && !IsCommand("", address)
}

func nameCommands(name string) bool {
	words := split(name)
	terms := Terms(words)
	switch {
	case slices.ContainsFunc(words, func(word string) bool { return foreign[word] }):
		return true
	case len(terms) == 0 || terms[0] == "checkout" || goings[terms[0]] || words[0] == "go":
		return false
	case isVerb(words[0]) || verbs[terms[0]] || terms[0] == "yes":
		return true
	case nounVerbs[terms[0]] && len(words) == 1:
		return !alone[terms[0]]
	case nounVerbs[terms[0]] && nounVerbs[words[0]]:
		return !placeNouns[words[len(words)-1]] || objects[words[1]]
	}
	return len(words) > 1 && objects[words[1]] && !fillers[words[0]]
}

// isVerb reports whether word is one of verbs, is made from a verb by a prefix, or ends as verbs do.
func isVerb(word string) bool {
	for _, prefix := range []string{"un", "re", "dis"} {
		if stem, ok := strings.CutPrefix(word, prefix); ok && !nounVerbs[word] && (verbs[stem] || nounVerbs[stem] || Risky(stem) || stem == "send" || stem == "open") {
			return true
		}
	}
	return verbs[word] || foreign[word] || verbEnding.MatchString(word)
}

// firstWord returns the first word of a part of an address, with a synonym folded.
func firstWord(part string) string {
	words := split(SplitCamel(part))
	if terms := Terms(words); len(terms) > 0 && (verbs[terms[0]] || goings[terms[0]]) {
		return terms[0]
	} else if len(words) > 0 {
		return words[0]
	}
	return ""
}

// pathCommands reports whether a segment is a verb, or a deed follows an id, as in /posts/3/like.
func pathCommands(segments []string) bool {
	for i, segment := range segments {
		word := firstWord(segment)
		followsID := i > 0 && i == len(segments)-1 && strings.ContainsAny(segments[i-1], "0123456789")
		if isVerb(word) || followsID && nounVerbs[segment] && !alone[segment] {
			return true
		}
	}
	return false
}

func queryCommands(query url.Values) bool {
	for key, values := range query {
		word := firstWord(values[0])
		isDeed := isVerb(word) || nounVerbs[word] && !alone[word]
		if forgeryToken.MatchString(key) && values[0] != "" || isVerb(firstWord(key)) || deedParameter.MatchString(key) && isDeed {
			return true
		}
	}
	return false
}

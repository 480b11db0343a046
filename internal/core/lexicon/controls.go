package lexicon

import (
	"slices"
	"strings"
)

// A word that these lists lack is never taken for another, so a gap in them
// costs a heal and cannot cause a wrong one.

// Terms returns the words of a name that carry its meaning, with synonyms
// folded into one: "sign in now" gives "login". The words are in lower case.
func Terms(words []string) []string {
	const longest = 4 // words in a phrase of synonyms
	var terms []string
	for len(words) > 0 {
		term, n := words[0], 1
		if singular := strings.TrimSuffix(term, "s"); len(singular) > 3 && synonyms[singular] != "" && Family(synonyms[singular]) == "" {
			term = singular
		}
		for size := min(longest, len(words)); size > 0; size-- {
			if first, ok := synonyms[strings.Join(append([]string{term}, words[1:size]...), " ")]; ok {
				term, n = first, size
				break
			}
		}
		for word := range strings.FieldsSeq(term) {
			if !fillers[word] && !slices.Contains(terms, word) {
				terms = append(terms, word)
			}
		}
		words = words[n:]
	}
	return terms
}

// Family returns the kind of deed that a term names, or "" if it is no known
// verb. Verbs of two kinds never mean the same; two of one kind may.
func Family(term string) string { return families[term] }

// Qualifies reports whether a term changes what a control does, or which one
// it is, by coming or going.
func Qualifies(term string) bool { return qualifiers[term] || Denies(term) }

// Opens reports whether a term names a control that only shows more controls.
func Opens(term string) bool { return openers[term] || families[term] == "show" }

// Opposed reports whether two terms can never name the same deed.
func Opposed(a, b string) bool {
	again := len(b) > 2 && a == "re"+b || len(a) > 2 && b == "re"+a
	return again || Reverses(a, b) || slices.Contains(opposites, [2]string{a, b}) || slices.Contains(opposites, [2]string{b, a})
}

// synonyms maps each word or phrase to the first of its line.
var synonyms = firstOfLine(`
login, log in, log on, logon, sign in, signin, sign on
logout, log out, log off, sign out, signout, sign off
register, sign up, signup, create account, create an account, create your account, create my account
checkout, check out, proceed to checkout, go to checkout, continue to checkout
place order, place your order, place my order, submit order, confirm order, complete order, complete purchase
email, e mail, email address, e mail address
username, user name, user id
phone, telephone, phone number, telephone number
postcode, post code, postal code, zip, zip code
first name, firstname, given name, forename
last name, lastname, family name, surname
name, full name
quantity, qty
cart, basket, bag, trolley, shopping cart, shopping basket, shopping bag
delete, remove, erase, trash
edit, modify, change
add, create, add new, create new, add a new, create a new
search, find, look up
submit, send
continue, next, proceed, next step
previous, prev, back, go back
close, dismiss
accept, agree, allow, i agree, i accept
reject, decline, deny, refuse
ok, okay, got it
done, finish
retry, try again
refresh, reload
show, view, see, display
select, choose, pick
buy, purchase
start, begin, get started
settings, preferences, options
help, support
home, homepage, home page
info, information
photo, picture, image
favorite, favourite
color, colour
catalog, catalogue
coupon, voucher, promo code, coupon code, discount code, voucher code
shipping, delivery
remember me, keep me signed in, keep me logged in, stay signed in
learn more, read more, find out more
all, everything, every
`)

// fillers can come and go without changing what a control does.
var fillers = Words(`a an the my your our this it me us please now here to for of and s
	button btn link field icon changes item required optional click tap go enter`)

var qualifiers = Words(`all non only except selected other another everyone
	as draft copy later forever permanently anyway force again new old current confirm repeat forgot
	first second third last previous continue more less in out on off up down left right top bottom above below
	before after from min max minimum maximum start end billing shipping public private guest admin
	asc desc ascending descending monthly yearly annual test live`)

var openers = Words(`more menu actions settings account profile user tools advanced details navigation toggle
	overflow dropdown kebab hamburger ... … ⋯ ⋮ ☰ ≡ ••• ··· ▾ ▼`)

// families maps a verb to the first of its line.
var families = firstOfLine(`
save, submit, apply, confirm, ok, done, continue, update, place, complete, accept, approve, yes, add, buy, pay, checkout, login, register, publish, post, deploy, start, subscribe, join, search
cancel, close, discard, previous, skip, reject, abort, exit, quit, stop, leave, no
delete, clear, destroy, empty, wipe, purge
reset, revert, undo, restore
edit, rename
show, open, preview, expand
hide, collapse
download, export
upload, import, attach
duplicate, clone
archive
block, ban
logout
share, invite
print
refund
follow
report
move
`)

// opposites are verbs of one family that still never mean the same.
var opposites = [][2]string{
	{"login", "register"}, {"save", "publish"}, {"add", "buy"}, {"add", "update"}, {"add", "checkout"},
	{"save", "pay"}, {"save", "buy"}, {"undo", "redo"}, {"enable", "disable"}, {"increase", "decrease"},
	{"increment", "decrement"}, {"plus", "minus"}, {"play", "pause"}, {"buy", "sell"}, {"deposit", "withdraw"},
	{"include", "exclude"}, {"follow", "following"}, {"reply", "forward"},
}

func firstOfLine(table string) map[string]string {
	first := map[string]string{}
	for line := range strings.Lines(strings.TrimSpace(table)) {
		phrases := strings.Split(strings.TrimSpace(line), ", ")
		for _, phrase := range phrases {
			first[phrase] = phrases[0]
		}
	}
	return first
}

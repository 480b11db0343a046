package lexicon

import "strings"

var (
	// destroys are verbs that lose something, whatever they are done to.
	destroys = Words("delete clear destroy empty wipe purge reset revert undo restore cancel discard archive block ban")

	// ends are verbs that do harm only when they are done to one of holdings.
	ends     = Words("close leave stop end")
	holdings = Words(`account accounts profile subscription membership plan trial session sessions team group organization
		organisation workspace project repository store shop issue ticket request server service instance sharing`)

	// harms are the other verbs that take something away, end the login, spend money or make something public.
	harms = Words(`drop revoke deactivate disable suspend uninstall unpublish unsubscribe terminate shutdown restart
		transfer withdraw logout logoff signout signoff pay buy buynow placeorder charge refund
		publish deploy regenerate rotate donate`)
)

// IsDestructive reports whether a verb may not gain or lose an object:
// "Close" is not "Close account".
func IsDestructive(term string) bool { return destroys[term] || ends[term] }

// Risky reports whether any of a control's texts, such as its name or its
// address, suggests that it destroys something, ends the login or spends money.
func Risky(texts ...string) bool {
	for _, text := range texts {
		terms := Terms(split(strings.NewReplacer("'", " ", "’", " ").Replace(SplitCamel(text))))
		for i, term := range terms {
			joined := term
			if i > 0 {
				joined = terms[i-1] + term
				if ends[terms[i-1]] && holdings[term] || holdings[terms[i-1]] && ends[term] {
					return true
				}
			}
			if destroys[term] || harms[term] || harms[joined] {
				return true
			}
		}
	}
	return false
}

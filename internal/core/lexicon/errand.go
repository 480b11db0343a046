package lexicon

import "slices"

// An Errand is what a click was for, as far as the names of its control, of the
// fields that were filled for it and of the controls that confirmed it tell.
type Errand struct {
	controls     []string // their terms
	tookPassword bool
	hasPassword  bool // one has been filled in for the next click
}

var (
	dataVerbs = Words("delete archive save update add invite mark move approve reject publish duplicate restore")
	assents   = Words("yes ok confirm continue delete archive")
	logins    = Words("account profile session sessions logout password")
)

// Filled returns e once a field of that name has been filled too.
func (e Errand) Filled(name string) Errand {
	e.hasPassword = e.hasPassword || slices.Contains(Terms(split(name)), "password")
	return e
}

// Clicked returns the Errand of a click, after e, on a control of that name.
func (e Errand) Clicked(name string) Errand {
	terms := Terms(split(name))
	confirms := len(terms) > 0 && !slices.ContainsFunc(terms, func(term string) bool { return !assents[term] })
	if !confirms || e.SignsInOrOut() {
		return Errand{controls: terms, tookPassword: e.hasPassword}
	}
	return Errand{controls: slices.Concat(e.controls, terms), tookPassword: e.tookPassword || e.hasPassword}
}

// SignsInOrOut reports whether that is what e is for.
func (e Errand) SignsInOrOut() bool {
	return slices.Contains(e.controls, "login") || slices.Contains(e.controls, "logout")
}

// KeepsLogin reports whether e changes data that has no bearing on who is signed in.
func (e Errand) KeepsLogin() bool {
	has := func(words Set) bool {
		return slices.ContainsFunc(e.controls, func(term string) bool { return words[term] })
	}
	return has(dataVerbs) && !has(logins) && !e.tookPassword
}

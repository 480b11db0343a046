package lexicon

import (
	"strings"
	"testing"
)

// both checks is against the texts, which semicolons divide, that it must take and refuse.
func both(t *testing.T, is func(string) bool, taken, refused string) {
	t.Helper()
	for want, texts := range map[bool]string{true: taken, false: refused} {
		for text := range strings.SplitSeq(texts, ";") {
			if text = strings.TrimSpace(text); is(text) != want {
				t.Errorf("%q: want %v", text, want)
			}
		}
	}
}

func pair(is func(a, b string) bool) func(string) bool {
	return func(text string) bool {
		a, b, _ := strings.Cut(text, " ")
		return is(a, b) && is(b, a)
	}
}

func TestRisky(t *testing.T) {
	both(t, func(text string) bool { return Risky("", text) },
		`Buy; Buy now; Purchase; Move to trash; Close account; Close my account; Leave team; /account/close; Delete; Remove Fern;
		Erase; btnDelete; /users/3/delete?x=1; Log out; Sign off; /logout; /log_out; /signoff; Place your order; Confirm order;
		/placeorder; Pay $5; Cancel; Revoke key; Shut down; Revert; delete2; 'Delete'`,
		`Close; Close dialog; btn-close; Leave a comment; Stop; Save; Log in; Sign up; Orders; /orders/3; Payments; Dropdown;
		Blocks; Banner; Clearance; Deleted items; Buyer's guide; Checkout; Account; `)
}

func TestNegation(t *testing.T) {
	both(t, Denies, "not; never; cannot; without; isn't; isn’t; dont; can't; won't", "note; want; font; print; gone; ")
	both(t, IsNegative, "no; gone; disappears; unchecked", "shown; checked")
	both(t, HasDenial, "Could NOT be saved; It wasn't saved; Saving failed; Said 'no'", "Saved; Notes; Nothingness")
	both(t, pair(Reverses), "follow unfollow; valid invalid; stop non-stop; like dislike", "to into; load reload; save save")
	for _, word := range Denials() {
		if !Denies(word) {
			t.Errorf("%q is listed and does not deny", word)
		}
	}
}

func TestOpposed(t *testing.T) {
	both(t, pair(Opposed), "login register; send resend; follow unfollow", "save submit; save save")
}

func TestTerms(t *testing.T) {
	for name, want := range map[string]string{
		"Sign in now": "login", "Add to your basket": "add cart", "myPhotos": "photo", "Proceed to checkout": "checkout",
	} {
		if got := strings.Join(Terms(split(SplitCamel(name))), " "); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

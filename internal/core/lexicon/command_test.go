package lexicon

import "testing"

func TestCommandsByName(t *testing.T) {
	both(t, func(name string) bool { return IsCommand(name, "/x/1") },
		`Buy; Move to trash; Close account; Confirm order; Regenerate API key; Publish; Leave team; Approve; Mark as read; Star;
		Unfollow; Resend invitation; Reopen; Send reminder; Add to basket; Order now; Start server; Shelve this; Tidy all;
		Anonymize; Save settings; Make admin; Sign out; Konto löschen; Edit this page; Create backup; Run job; Yes`,
		`Home; Plants; Care; Monstera; About us; Contact us; View all; See my orders; Browse the shop; Go to basket; Back to top;
		Order history; Release notes; Pull requests; Recent Changes; Media Manager; Log in; Sign in; Sign up; Check out; start;
		Download the care guide; My account; Reports; Report; Reviews; Next; Settings; New issue; Templates; Design; #1042; `)
}

func TestCommandsByAddress(t *testing.T) {
	both(t, func(address string) bool { return IsCommand("Here", address) },
		`/users/3/destroy; /posts/3/like; /keys/regenerate; /cart/add?id=3; /i.php?do=subscribe; /i.php?action=star; /?approve=7;
		/i.php?id=3&_wpnonce=ab12; /i.php?sectok=f00; /#/orders/3/approve; /markAllRead; /send_invoice.php; /%zz`,
		`/; /orders/3; /post/12; /users/new; /users/3/edit; /i.php?id=start&do=login&sectok=; /i.php?do=index; /list?order=asc;
		/user/sign_up; /sign-in; /commit/ab12; /search?q=move; http://publish.test/about`)
	if IsCommand("Add a user", "/users/new") || !IsCommand("Delete", "/users/3/edit") {
		t.Error("the address of a form excuses any verb but a risky one")
	}
}

func TestClearsTheWay(t *testing.T) {
	both(t, func(name string) bool { return ClearsTheWay(name, "") },
		"Close; Cancel; ×; Accept all cookies; Reject all; No thanks; Got it; Not now; Skip tour; Close dialog; Back; Menu",
		"Close account; Cancel order; Accept invitation; Publish; Save; Confirm; Yes; Move to trash; Send; Accept offer")
}

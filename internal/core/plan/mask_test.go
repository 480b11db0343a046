package plan

import (
	"strings"
	"testing"
)

func TestMaskTakesOutData(t *testing.T) {
	for text, want := range map[string]string{
		"API key: sk_live_51HqLyjWDarjtT1zdp7dc":         "API key: ~",
		"Copy sk_live_abcdefghijklmnopqr now":            "Copy ~ now",
		"Password: hunter2 Change":                       "Password: ~ Change",
		"ada@example.test 4242 4242 4242 4242 Remove":    "~ ~ Remove",
		"Call +1 (555) 010-9999":                         "Call +~",
		"Ships to 221B Baker Street today":               "Ships to ~ today",
		"Licence ABCD-EFGH-12KL":                         "Licence ~",
		"/reset?reset_token=abc&next=/home#id_token=x.y": "/reset?reset_token=~&next=~#id_token=~",
		"/f.pdf?X-Amz-Signature=9f86d081":                "/f.pdf?X-Amz-Signature=~",
		"/invite/550e8400-e29b-41d4-a716-446655440000":   "/invite/~",
		"/share/QmFzZVNpeHRrRmVy/edit":                   "/share/~/edit",
		"/users/ada%40example.test":                      "/users/~",
		"mailto:ada@example.test":                        "mailto:~",
		"https://ada:pw@example.test/":                   "https://~@example.test/",
		"Order 10004567 for {{env.USER_12345678}}":       "Order ~ for {{env.USER_12345678}}",
	} {
		got := Mask(text)
		if maskForm.ReplaceAllString(got, "~") != want || Mask(got) != got || !IsMasked(got) {
			t.Errorf("%q became %q and then %q, want %q", text, got, Mask(got), want)
		}
	}
	if Mask("/edit?id=1") == Mask("/edit?id=2") {
		t.Error("two values got one mask")
	}
}

func TestMaskKeepsLabels(t *testing.T) {
	for text := range strings.SplitSeq(`Pay $1,249.00|Page 2 of 14|/blog/top-10-plants-2024|saveShippingAddress|addressLine2|`+
		`Datenschutzgrundverordnung|ACKNOWLEDGEMENTS|/search?q={{plant}}|Forgot your password?|保存`, "|") {
		if got := Mask(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

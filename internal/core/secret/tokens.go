package secret

import (
	"regexp"
	"slices"
	"strings"
)

// credentialName matches the name of a variable, parameter, header or JSON key that holds a credential.
var credentialName = regexp.MustCompile(`(?i)(password|passwd|passphrase|passcode|secret|token|signature|credentials?|authorization|cookie|assertion|` +
	`(api|access|private)[-_]?key|code_verifier|saml(response|request)|sess(ion)?[-_]?id|(^|[-_.])(pass|pwd|pw|pin|otp|totp|jwt|cvv|cvc))$`)

// vagueName matches the names that hold a credential in one app and a plain word in the next.
var vagueName = regexp.MustCompile(`(?i)^(code|key|sig|sid|ticket|session|auth|nonce|hmac|oobcode|(auth|authorization|device|reset|verification|confirmation|invite)[-_]?(code|key))$`)

// IsCredential reports whether name, of a header or a parameter, says that its value is a credential.
func IsCredential(name string) bool { return credentialName.MatchString(name) }

// In each shape, the last group is the token. A group before it is the token's name.
var shapes = []struct {
	sign    string // is in every match, and far quicker to search for
	pattern *regexp.Regexp
}{
	{"=", regexp.MustCompile(`(?:^|[?&#;])([\w.-]{2,40})=([\w%.~+/=:,*!@-]*[\w%~+/=-])`)},
	{`":`, regexp.MustCompile(`"([\w-]{3,40})": ?"([\w%.~+/=:!@#$&*-]{8,})"`)},
	{"@", regexp.MustCompile(`://[^\s/:@"{}]*:([^\s/@"{}]+)@`)},
	{"earer ", regexp.MustCompile(`[Bb]earer ([\w.~+/-]{16,}=*)`)},
	{"eyJ", regexp.MustCompile(`(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`)},
}

// findTokens returns the places of what is a secret by its shape, such as
// OAuth's ?code= and #access_token=, unless public spells it out.
func findTokens(text, public string) []Span {
	var spans []Span
	for _, r := range readings(text) {
		for _, shape := range shapes {
			if !strings.Contains(r.text, shape.sign) {
				continue
			}
			for _, m := range shape.pattern.FindAllStringSubmatchIndex(r.text, -1) {
				from, to := m[len(m)-2], m[len(m)-1]
				token, named := r.text[from:to], len(m) > 4
				if named && !isToken(r.text[m[2]:m[3]], token, shape.sign == "=") || strings.Contains(public, token) {
					continue
				}
				start, end := r.source(from, to)
				spans = append(spans, Span{start, end, Hidden})
			}
		}
	}
	return slices.Compact(spans)
}

// isToken reports whether a named value is a credential. A vague name counts
// only in an address, and only with a value that does not read as a word.
func isToken(name, value string, inAddress bool) bool {
	if IsCredential(name) {
		return !isSwitch(value)
	}
	random := len(value) >= 16 || len(value) >= 6 && strings.ContainsAny(value, "0123456789")
	return inAddress && random && vagueName.MatchString(name)
}

func isSwitch(value string) bool {
	return slices.Contains([]string{"true", "false", "yes", "no", "on", "off", "0", "1"}, strings.ToLower(value))
}

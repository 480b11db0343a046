package wording

import "regexp"

var (
	riskyWords = regexp.MustCompile(`(?i)(^|[^a-z])(delete|remove|destroy|erase|purge|wipe|drop|discard|clear|empty|reset|revoke|` +
		`deactivate|disable|archive|unsubscribe|cancel|terminate|shutdown|restart|ban|block|transfer|` +
		`log[ _-]?(out|off)|sign[ _-]?(out|off)|pay|purchase|buy[ _-]?now|place[ _-]?order|charge|refund)([^a-z]|$)`)
	camelHump = regexp.MustCompile(`([a-z])([A-Z])`)
)

// Risky reports whether any of a control's texts, such as its name or its
// address, suggests that it destroys something, ends the login or spends money.
func Risky(texts ...string) bool {
	for _, text := range texts {
		if riskyWords.MatchString(camelHump.ReplaceAllString(text, "$1 $2")) {
			return true
		}
	}
	return false
}

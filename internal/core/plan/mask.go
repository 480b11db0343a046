package plan

import (
	"fmt"
	"hash/crc32"
	"regexp"
	"strings"
	"unicode"
)

// In each shape, the first group is the data.
var (
	namedValue = regexp.MustCompile(`(?i)\b(?:pass(?:word|code|phrase)|pin|key|token|secret|otp|cv[vc]) ?[:=] ?([^\s"]+)`)
	parameter  = regexp.MustCompile(`[?&#;][\w.%\[\]-]+=([^\s&#;"]+)`)
	userInfo   = regexp.MustCompile(`://([^\s/@"]+)@`)
	email      = regexp.MustCompile(`([\pL\d._+-]+(?:@|%40)[\pL\d-]+(?:\.[\pL\d-]+)+)`)
	street     = regexp.MustCompile(`\b(\d+\pL? (?:\p{Lu}[\pL.']* ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Drive|Dr|Boulevard|Blvd|Way|Place|Square|Terrace|Court))\b`)
	longWord   = regexp.MustCompile(`([\w+=-]{8,})`)
	longNumber = regexp.MustCompile(`(?:^|[^~\d])(\d(?:[ ().-]{0,2}\d){5,})`)

	placeholderForm = regexp.MustCompile(`\{\{[^{}]*\}\}`)
	maskForm        = regexp.MustCompile(`~\d{3}`)
	serial          = regexp.MustCompile(`^[A-Z\d]{4,}(-[A-Z\d]{4,}){2,}$`)
)

// Mask replaces the data in a text from a page: query values, tokens, e-mail
// and street addresses, and long numbers. Each becomes a checksum such as
// "~417", which tells two values apart and is too short to give either back.
// Placeholders stay, and a masked text is not changed again.
func Mask(text string) string {
	var masked strings.Builder
	end := 0
	for _, at := range placeholderForm.FindAllStringIndex(text, -1) {
		masked.WriteString(maskData(text[end:at[0]]) + text[at[0]:at[1]])
		end = at[1]
	}
	return masked.String() + maskData(text[end:])
}

// IsMasked reports whether Mask has taken something out of text.
func IsMasked(text string) bool { return maskForm.MatchString(text) }

// Masked returns f with labels and structure only.
func (f Fingerprint) Masked() Fingerprint {
	f.MapText(Mask)
	return f
}

func maskData(text string) string {
	for _, shape := range []*regexp.Regexp{userInfo, parameter, namedValue, email, street, longWord, longNumber} {
		matches := shape.FindAllStringSubmatchIndex(text, -1)
		for i := len(matches) - 1; i >= 0; i-- {
			from, to := matches[i][2], matches[i][3]
			data := text[from:to]
			inMask := from > 0 && text[from-1] == '~' && IsMasked(text[from-1:min(from+3, to)])
			masked := inMask || maskForm.FindString(data) == data
			if masked || shape == longWord && !isToken(data) {
				continue
			}
			text = fmt.Sprintf("%s~%03d%s", text[:from], crc32.ChecksumIEEE([]byte(data))%1000, text[to:])
		}
	}
	return text
}

// isToken reports whether a run of letters, digits and joiners was made by a
// program: "sk_live_4eC39HqLyjWD", but not "top-10-plants" or "addressLine2".
func isToken(word string) bool {
	parts := strings.FieldsFunc(word, func(r rune) bool { return strings.ContainsRune("_+=-", r) })
	for _, part := range parts {
		mixed := strings.ContainsFunc(strings.TrimRight(part, "0123456789"), unicode.IsDigit)
		if len(part) >= 8 && mixed || len(part) >= 28 || len(part) >= 16 && (len(parts) > 1 || isScrambled(part)) {
			return true
		}
	}
	return serial.MatchString(word) && strings.ContainsAny(word, "0123456789")
}

// isScrambled reports whether a word has more capitals or digits than "saveShippingAddress" would.
func isScrambled(word string) bool {
	odd := 0
	for _, r := range word {
		if !unicode.IsLower(r) {
			odd++
		}
	}
	return 4*odd >= len(word) && (odd < len(word) || strings.ContainsAny(word, "0123456789"))
}

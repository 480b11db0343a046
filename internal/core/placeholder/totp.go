package placeholder

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base32"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"math"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// TOTPPrefix starts the name of a one-time code's placeholder. The name of its secret follows.
const TOTPPrefix = "totp."

// Variable returns the variable that the placeholder called name may read.
func Variable(name string) (variable string, ok bool) {
	if variable, ok = strings.CutPrefix(name, EnvPrefix); ok {
		return variable, true
	}
	return strings.CutPrefix(name, TOTPPrefix)
}

// leastCodeLife is how long a code must stay valid, so that it can be typed and sent.
const leastCodeLife = 3 * time.Second

// oneTimeCode returns the current code for the secret that the test knows as
// name, or else for that variable's. It goes by the real time, as the server does.
func (v *Values) oneTimeCode(name string) (string, error) {
	secret, err := v.Get(name)
	if err != nil {
		var isSet bool
		if secret, isSet = v.env(name); !isSet {
			return "", fmt.Errorf("{{%s%s}} has no secret: set %[2]s in the environment or in .env", TOTPPrefix, name)
		}
	}
	g, err := readGenerator(secret)
	if err != nil {
		return "", fmt.Errorf("{{%s%s}} has no value: %[2]s must be %w", TOTPPrefix, name, err)
	}
	if left := g.period - time.Duration(time.Now().UnixNano())%g.period; left < leastCodeLife {
		time.Sleep(left)
	}
	return g.code(time.Now()), nil
}

// A generator makes the codes of RFC 6238.
type generator struct {
	key    []byte
	hash   func() hash.Hash
	digits int
	period time.Duration
}

var hashes = map[string]func() hash.Hash{"": sha1.New, "SHA1": sha1.New, "SHA256": sha256.New, "SHA512": sha512.New}

// readGenerator reads a key as apps show it, or the address in their QR code. Its error never quotes text.
func readGenerator(text string) (generator, error) {
	given := url.Values{"secret": {text}}
	if u, err := url.Parse(strings.TrimSpace(text)); err == nil && u.Scheme == "otpauth" && u.Host == "totp" {
		given = u.Query()
	}
	letters := strings.Join(strings.Fields(strings.NewReplacer("-", "", "=", "").Replace(given.Get("secret"))), "")
	key, err := base32.StdEncoding.WithPadding(base32.NoPadding).DecodeString(strings.ToUpper(letters))
	if err != nil || len(key) == 0 {
		return generator{}, errors.New("a base32 key, of the letters A to Z and the digits 2 to 7, or an otpauth://totp address")
	}
	digits, _ := strconv.Atoi(cmp.Or(given.Get("digits"), "6")) // 0 is refused below
	seconds, _ := strconv.Atoi(cmp.Or(given.Get("period"), "30"))
	g := generator{key, hashes[strings.ToUpper(given.Get("algorithm"))], digits, time.Duration(seconds) * time.Second}
	if g.hash == nil || digits < 6 || digits > 9 || g.period <= leastCodeLife {
		return generator{}, errors.New("an address with 6 to 9 digits, a period of over 3 seconds, and SHA1, SHA256 or SHA512")
	}
	return g, nil
}

func (g generator) code(at time.Time) string {
	mac := hmac.New(g.hash, g.key)
	mac.Write(binary.BigEndian.AppendUint64(nil, uint64(at.Unix()/int64(g.period.Seconds()))))
	sum := mac.Sum(nil)
	number := binary.BigEndian.Uint32(sum[sum[len(sum)-1]&0xf:]) & math.MaxInt32
	return fmt.Sprintf("%0*d", g.digits, number%uint32(math.Pow10(g.digits)))
}

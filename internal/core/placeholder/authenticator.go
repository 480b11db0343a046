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

// leastCodeLife is how long a code must stay valid, so that it can be typed and sent.
const leastCodeLife = 3 * time.Second

// currentCode returns the one-time code for a secret. It goes by the real time, as a server does.
func currentCode(secret string) (string, error) {
	g, err := readAuthenticator(secret)
	if err != nil {
		return "", err
	}
	if left := g.period - time.Duration(time.Now().UnixNano())%g.period; left < leastCodeLife {
		time.Sleep(left)
	}
	return g.codeAt(time.Now()), nil
}

// An authenticator makes the codes of RFC 6238.
type authenticator struct {
	key    []byte
	hash   func() hash.Hash
	digits int
	period time.Duration
}

var codeHashes = map[string]func() hash.Hash{"": sha1.New, "SHA1": sha1.New, "SHA256": sha256.New, "SHA512": sha512.New}

// readAuthenticator reads a key as apps show it, or the address in their QR code. Its error never quotes text.
func readAuthenticator(text string) (authenticator, error) {
	given := url.Values{"secret": {text}}
	if u, err := url.Parse(strings.TrimSpace(text)); err == nil && u.Scheme == "otpauth" && u.Host == "totp" {
		given = u.Query()
	}
	letters := strings.Join(strings.Fields(strings.NewReplacer("-", "", "=", "").Replace(given.Get("secret"))), "")
	key, err := base32.StdEncoding.WithPadding(base32.NoPadding).DecodeString(strings.ToUpper(letters))
	if err != nil || len(key) == 0 {
		return authenticator{}, errors.New("a base32 key, of the letters A to Z and the digits 2 to 7, or an otpauth://totp address")
	}
	digits, _ := strconv.Atoi(cmp.Or(given.Get("digits"), "6")) // 0 is refused below
	seconds, _ := strconv.Atoi(cmp.Or(given.Get("period"), "30"))
	g := authenticator{key, codeHashes[strings.ToUpper(given.Get("algorithm"))], digits, time.Duration(seconds) * time.Second}
	if g.hash == nil || digits < 6 || digits > 9 || g.period <= leastCodeLife {
		return authenticator{}, errors.New("an address with 6 to 9 digits, a period of over 3 seconds, and SHA1, SHA256 or SHA512")
	}
	return g, nil
}

func (g authenticator) codeAt(at time.Time) string {
	mac := hmac.New(g.hash, g.key)
	mac.Write(binary.BigEndian.AppendUint64(nil, uint64(at.Unix()/int64(g.period.Seconds()))))
	sum := mac.Sum(nil)
	number := binary.BigEndian.Uint32(sum[sum[len(sum)-1]&0xf:]) & math.MaxInt32
	return fmt.Sprintf("%0*d", g.digits, number%uint32(math.Pow10(g.digits)))
}

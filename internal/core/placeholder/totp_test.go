package placeholder

import (
	"encoding/base32"
	"strings"
	"testing"
	"time"
)

// The keys, times and codes are those of RFC 6238, appendix B.
func TestCodesOfTheStandard(t *testing.T) {
	key := func(length int) string {
		return base32.StdEncoding.EncodeToString([]byte(strings.Repeat("1234567890", 7)[:length]))
	}
	for _, c := range []struct {
		secret string
		at     int64
		want   string
	}{
		{key(20), 59, "287082"},
		{" gezd gnbv gy3t qojq gezd-gnbv-gy3t-qojq\n", 1111111109, "081804"},
		{"otpauth://totp/Shop:ada?digits=8&secret=" + key(20), 20000000000, "65353130"},
		{"otpauth://totp/a?digits=8&algorithm=SHA256&secret=" + key(32), 59, "46119246"},
		{"otpauth://totp/a?digits=8&algorithm=sha512&secret=" + key(64), 59, "90693936"},
	} {
		g, err := readAuthenticator(c.secret)
		if err != nil {
			t.Fatal(err)
		}
		if got := g.codeAt(time.Unix(c.at, 0)); got != c.want {
			t.Errorf("%s at %d gives %s, want %s", c.secret, c.at, got, c.want)
		}
	}
}

func TestACodeFollowsTheRealClock(t *testing.T) {
	const key = "GEZDGNBVGY3TQOJQ"
	env := map[string]string{"OTP": key, "BAD": "not-a-key-189", "EMPTY": ""}
	v := NewValues(nil, func(name string) (string, bool) { value, ok := env[name]; return value, ok })
	v.Set("shown", key)
	v.ShiftClock(1000 * time.Hour)
	g, _ := readAuthenticator(key)
	for _, name := range []string{"totp.OTP", "totp.shown"} {
		if got, err := v.Get(name); err != nil || got != g.codeAt(time.Now()) {
			t.Errorf("{{%s}} is %q, %v", name, got, err)
		}
	}
	for name, want := range map[string]string{"BAD": "BAD must be a base32 key", "EMPTY": "base32", "UNSET": "set UNSET in the environment"} {
		if _, err := v.Get(TOTPPrefix + name); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "189") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

package shop

import (
	"crypto/hmac"
	"crypto/sha1"
	"encoding/base32"
	"encoding/binary"
	"fmt"
	"net/http"
	"time"
)

// twoStepKey is every visitor's, since the shop keeps no accounts.
const twoStepKey = "a demo, and no more"

type twoStepForm struct{ Key, Error string }

func (v *visit) showTwoStep(problem string) {
	key := base32.StdEncoding.WithPadding(base32.NoPadding).EncodeToString([]byte(twoStepKey))
	v.render(http.StatusOK, "two-step", "Two-step login", twoStepForm{key, problem})
}

func (s *shop) twoStepForm(v *visit) { v.showTwoStep("") }

func (s *shop) twoStep(v *visit) {
	period := uint64(time.Now().Unix() / 30)
	if code := v.r.FormValue("code"); code != codeOf(period) && code != codeOf(period-1) {
		v.showTwoStep("That code is wrong")
		return
	}
	v.render(http.StatusOK, "message", "Two-step login", "Two-step login is on.")
}

// codeOf returns what an authenticator app shows in a period of 30 seconds.
func codeOf(period uint64) string {
	mac := hmac.New(sha1.New, []byte(twoStepKey))
	mac.Write(binary.BigEndian.AppendUint64(nil, period))
	sum := mac.Sum(nil)
	return fmt.Sprintf("%06d", binary.BigEndian.Uint32(sum[sum[19]&0xf:])&0x7fffffff%1_000_000)
}

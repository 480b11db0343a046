// Package webhook posts signed JSON, and tries again while the receiver is down.
package webhook

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"
)

// The headers of a delivery. Its ID is the same in every try.
const (
	SignatureHeader = "X-Openqa-Signature"
	DeliveryHeader  = "X-Openqa-Delivery"
)

// DefaultPauses are the waits before the second and later tries.
var DefaultPauses = []time.Duration{time.Second, 4 * time.Second, 15 * time.Second, time.Minute}

// A redirect is not followed: it would take the results where nobody sent them.
var client = &http.Client{
	Timeout:       10 * time.Second,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// A Sender delivers messages.
type Sender struct {
	Secret string
	Pauses []time.Duration
}

// CheckURL says what is wrong with a receiver's address. It does not repeat
// the address, which often holds a secret.
func CheckURL(address string) error {
	if u, err := url.Parse(address); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return errors.New("the webhook must be a URL that starts with http:// or https://")
	}
	return nil
}

// Send posts body to address until it is accepted, it is refused for good, the
// pauses run out or ctx ends. The first try is made even if ctx has ended.
func (s Sender) Send(ctx context.Context, address string, body []byte) error {
	id := rand.Text()
	for try := 0; ; try++ {
		again, err := s.post(context.WithoutCancel(ctx), address, id, body)
		if !again {
			return err
		}
		if try == len(s.Pauses) {
			return fmt.Errorf("%w, at each of %d tries", err, try+1)
		}
		select {
		case <-time.After(s.Pauses[try]):
		case <-ctx.Done():
			return err
		}
	}
}

func (s Sender) post(ctx context.Context, address, id string, body []byte) (again bool, err error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return false, CheckURL("")
	}
	mac := hmac.New(sha256.New, []byte(s.Secret))
	mac.Write(body)
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set(DeliveryHeader, id)
	req.Header.Set(SignatureHeader, "sha256="+hex.EncodeToString(mac.Sum(nil)))
	resp, err := client.Do(req)
	if err != nil {
		return true, errors.Unwrap(err) // without the address
	}
	_ = resp.Body.Close()
	code := resp.StatusCode
	if code/100 == 2 {
		return false, nil
	}
	return code >= 500 || code == http.StatusRequestTimeout || code == http.StatusTooManyRequests, fmt.Errorf("the receiver answered %d", code)
}

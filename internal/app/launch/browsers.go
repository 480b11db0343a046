package launch

import (
	"context"

	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/page/browser"
)

// Browsers keeps what runs have started for those that follow, one run at a
// time. Each test still gets a fresh context. The zero value is ready, and its
// owner closes it.
type Browsers struct {
	options browser.Options
	own     *browser.Pool   // for this process
	shared  *browser.Shared // for test binaries
}

// suit closes the browsers if s asks for another kind.
func (b *Browsers) suit(s *settings.Settings) {
	if options := browser.OptionsFrom(s); options != b.options {
		b.Close()
		b.options = options
	}
}

func (b *Browsers) pool(s *settings.Settings) *browser.Pool {
	if b.suit(s); b.own == nil {
		b.own = browser.NewPool(b.options)
	}
	return b.own
}

// Anticipate gets a page ready for the next run, while the user edits.
func (b *Browsers) Anticipate() {
	if b.own != nil {
		b.own.Anticipate()
	}
}

// share returns the variables that lead a test binary to the browser.
func (b *Browsers) share(ctx context.Context, s *settings.Settings) []string {
	if b.suit(s); b.shared == nil {
		b.shared = browser.Share(ctx, b.options)
	}
	return b.shared.Env()
}

// Close stops the browsers, and waits for them.
func (b *Browsers) Close() {
	if b.own != nil {
		b.own.Close()
	}
	if b.shared != nil {
		b.shared.Close()
	}
	*b = Browsers{}
}

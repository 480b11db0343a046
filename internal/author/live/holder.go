package live

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/openqa-go/openqa/internal/core/settings"
)

// DefaultIdle is how long a session that nobody sits at waits for its next request.
const DefaultIdle = 15 * time.Minute

// A Holder keeps at most one Session for a server, and closes it when it has
// been idle. The zero value is ready, and safe for concurrent use.
type Holder struct {
	Idle time.Duration // 0 means DefaultIdle

	mu      sync.Mutex
	session *Session
	uses    int
	timer   *time.Timer
	expired Answer // what closing the last Session said, if nobody asked for that
}

// Open opens a Session in place of any other.
func (h *Holder) Open(ctx context.Context, s *settings.Settings, o Options) (answer Answer) {
	h.Use(func(old *Session) {
		if old != nil {
			h.expired = old.Close()
		}
		h.session, answer = Open(ctx, s, o)
		answer, h.expired = answer.After(h.expired), Answer{}
	})
	return answer
}

// Do has the Session carry out r. how says how to open one, should there be none.
func (h *Holder) Do(ctx context.Context, r Request, how string) (answer Answer) {
	h.Use(func(session *Session) {
		if session == nil {
			answer = NoSession(r, how).After(h.expired)
			return
		}
		if answer = session.Do(ctx, r); r.Command == Close {
			h.session = nil
		}
	})
	return answer
}

// Use calls use with the Session, which may be nil.
func (h *Holder) Use(use func(*Session)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.uses++; h.timer != nil {
		h.timer.Stop()
	}
	if use(h.session); h.session == nil {
		return
	}
	latest := h.uses
	h.timer = time.AfterFunc(cmp.Or(h.Idle, DefaultIdle), func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		if h.uses == latest {
			h.expired, h.session = h.session.Close(), nil
		}
	})
}

// Close closes the Session, if there is one.
func (h *Holder) Close() Answer { return h.Do(context.Background(), Request{Command: Close}, "") }

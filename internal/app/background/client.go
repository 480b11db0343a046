package background

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"

	"github.com/openqa-go/openqa/internal/author/live"
	"github.com/openqa-go/openqa/internal/core/settings"
)

// Send has the project's session carry out r. After a Close, its process has ended.
func Send(ctx context.Context, s *settings.Settings, r live.Request) live.Answer {
	f := folderOf(s)
	var c card
	text, err := os.ReadFile(f.card())
	if err != nil || json.Unmarshal(text, &c) != nil || f.isFree() {
		answer := live.NoSession(r, "`openqa live open URL`")
		if last, _ := os.ReadFile(f.lastWords()); answer.Error != "" {
			answer.Error = strings.TrimSpace(answer.Error + "\n" + string(last))
		}
		return answer
	}
	answer, err := exchange(ctx, c, r)
	if err != nil {
		return live.Problem(fmt.Errorf("the session did not answer: %w", errors.Join(err, ctx.Err())))
	}
	if lock := f.lock(); r.Command == live.Close {
		brief, cancel := context.WithTimeout(ctx, requestTime)
		defer cancel()
		_, _ = lock.TryRLockContext(brief, lockPoll)
		_ = lock.Unlock()
	}
	return answer
}

func (f folder) isFree() bool {
	lock := f.lock()
	defer func() { _ = lock.Unlock() }()
	free, _ := lock.TryRLock()
	return free
}

func exchange(ctx context.Context, c card, r live.Request) (answer live.Answer, err error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", c.Address)
	if err != nil {
		return answer, err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	if err := json.NewEncoder(conn).Encode(envelope{c.Token, r}); err != nil {
		return answer, err
	}
	return answer, json.NewDecoder(conn).Decode(&answer)
}

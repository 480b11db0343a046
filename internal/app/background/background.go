// Package background keeps a project's live session in a process of its own,
// so that each `openqa live` command can be a short one.
//
// The session listens on loopback, and answers only who shows the token in a
// file that just its user can read. It holds a file lock while it lives, so a
// file that a killed one left behind leads nowhere.
package background

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/openqa-go/openqa/internal/author/live"
	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/settings"
)

const (
	longestRequest = 1 << 20
	requestTime    = 10 * time.Second
	lockPoll       = 10 * time.Millisecond
)

// A folder holds the files of one project's session.
type folder string

func folderOf(s *settings.Settings) folder { return folder(filepath.Join(s.StateDir, "live")) }

func (f folder) lock() *flock.Flock { return flock.New(filepath.Join(string(f), "session.lock")) }
func (f folder) card() string       { return filepath.Join(string(f), "session.json") }
func (f folder) lastWords() string  { return filepath.Join(string(f), "ended.txt") }

func (f folder) create() error {
	if err := atomicfile.Write(filepath.Join(filepath.Dir(string(f)), ".gitignore"), []byte("*\n"), 0o644); err != nil {
		return err
	}
	return os.MkdirAll(string(f), 0o700)
}

// A card says how to reach the session.
type card struct{ Address, Token string }

type envelope struct {
	Token   string
	Request live.Request
}

// A Server is the place of a project's one background session.
type Server struct {
	folder   folder
	lock     *flock.Flock
	listener net.Listener
	token    string
}

// Listen takes the place, or fails if another session has it.
func Listen(ctx context.Context, s *settings.Settings) (*Server, error) {
	srv := &Server{folder: folderOf(s), lock: folderOf(s).lock(), token: rand.Text()}
	if err := srv.folder.create(); err != nil {
		return nil, err
	}
	brief, cancel := context.WithTimeout(ctx, 20*lockPoll) // a command may be looking whether it is held
	defer cancel()
	if locked, _ := srv.lock.TryLockContext(brief, lockPoll); !locked {
		return nil, errors.New("this project has a live session already: end it with `openqa live close`")
	}
	var err error
	if srv.listener, err = new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0"); err == nil {
		_ = os.Remove(srv.folder.lastWords())
		text, _ := json.Marshal(card{srv.listener.Addr().String(), srv.token})
		err = atomicfile.Write(srv.folder.card(), text, 0o600)
	}
	if err != nil {
		return nil, errors.Join(err, srv.lock.Unlock())
	}
	return srv, nil
}

// Serve answers for session until that is closed. It closes it when ctx ends,
// or when no command has come for idle, unless that is 0.
func (srv *Server) Serve(ctx context.Context, session *live.Session, idle time.Duration) {
	var requests sync.WaitGroup
	defer requests.Wait()
	defer srv.withdraw()
	busy := make(chan int)
	report := func(change int) {
		select {
		case busy <- change:
		case <-session.Done():
		}
	}
	requests.Go(func() {
		for {
			conn, err := srv.listener.Accept()
			if err != nil {
				return
			}
			requests.Go(func() { srv.answer(ctx, conn, session, report) })
		}
	})
	for running := 0; ; {
		var expired <-chan time.Time
		if running == 0 && idle > 0 {
			expired = time.After(idle)
		}
		select {
		case change := <-busy:
			running += change
		case <-session.Done():
			return
		case <-ctx.Done():
			srv.end(session, "The last one was stopped.")
			return
		case <-expired:
			srv.end(session, "The last one ended after "+idle.String()+" with no command.")
			return
		}
	}
}

// end closes the session unasked, and leaves its unsaved steps for the next command to tell.
func (srv *Server) end(session *live.Session, why string) {
	last := session.Close()
	if last.Message = why; len(last.Steps) > 0 {
		last.Message += " These steps were not saved:"
	}
	_ = atomicfile.Write(srv.folder.lastWords(), []byte(last.String()), 0o600) // there is nobody to tell
}

func (srv *Server) answer(ctx context.Context, conn net.Conn, session *live.Session, report func(change int)) {
	defer conn.Close()
	var e envelope
	_ = conn.SetReadDeadline(time.Now().Add(requestTime))
	if json.NewDecoder(io.LimitReader(conn, longestRequest)).Decode(&e) != nil || subtle.ConstantTimeCompare([]byte(e.Token), []byte(srv.token)) != 1 {
		return
	}
	_ = conn.SetReadDeadline(time.Time{})
	report(1)
	defer report(-1)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		_, _ = io.Copy(io.Discard, conn) // until the command has been interrupted
		cancel()
	}()
	_ = json.NewEncoder(conn).Encode(session.Do(ctx, e.Request))
}

func (srv *Server) withdraw() {
	_ = os.Remove(srv.folder.card())
	_ = srv.listener.Close()
}

// Close gives up the place. A process that is about to end need not call it,
// and whoever waits for the place then knows that process to be gone.
func (srv *Server) Close() {
	srv.withdraw()
	_ = srv.lock.Unlock()
}

package browser

import (
	"cmp"
	"context"
	"reflect"
)

// A spare is a context that was opened before it was asked for. Nothing has used it.
type spare struct {
	options ContextOptions
	opened  chan *Context // gets nil if it could not be
}

// plainly returns o without its Secrets, and whether a context for it may be
// opened early: it then reads no file, and records nothing.
func plainly(o ContextOptions) (ContextOptions, bool) {
	o.Secrets = nil
	return o, o.StatePath == "" && !o.Trace && !o.Video
}

// Anticipate opens, in the background, a context like the last one that was
// asked for, since whoever edits a test is about to ask again.
func (p *Pool) Anticipate() { p.anticipate(false) }

// Expect is Anticipate for a test that waits its turn. That one may want
// another kind of context, so it is opened only after two that were alike.
func (p *Pool) Expect() { p.anticipate(true) }

func (p *Pool) anticipate(ifSteady bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	in := p.current
	// A person would see the blank window, and a remote browser may charge for it.
	if in == nil || in.latest == nil || ifSteady && !in.steady || in.spare != nil || p.taken || p.options.Headed || p.options.URL != "" {
		return
	}
	s := &spare{options: *in.latest, opened: make(chan *Context, 1)}
	in.spare = s
	go func() {
		c, _ := bounded(context.Background(), openTimeout, func() (*Context, error) { return in.newContext(s.options) }) // NewContext will say why
		s.opened <- c
	}()
}

// takeSpare returns the spare context of in if that suits o, and otherwise closes it.
func (p *Pool) takeSpare(ctx context.Context, in *instance, o ContextOptions) *Context {
	wanted, early := plainly(o)
	p.mu.Lock()
	s := in.spare
	in.steady = early && reflect.DeepEqual(in.latest, &wanted)
	if in.spare, in.latest = nil, nil; early {
		in.latest = &wanted
	}
	p.mu.Unlock()
	if s == nil {
		return nil
	}
	select {
	case c := <-s.opened:
		if c == nil || c.Lost() != nil {
			return nil
		}
		// Its page may have crashed while it waited.
		if reflect.DeepEqual(s.options, wanted) && within(closeTimeout, func() error { _, err := c.Page.Evaluate(PlainCall + "() => 0"); return err }) == nil {
			c.secrets = cmp.Or(o.Secrets, c.secrets)
			return c
		}
		c.Close()
	case <-ctx.Done(): // it ends with the browser
	}
	return nil
}

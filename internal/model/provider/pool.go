package provider

import (
	"sync"

	"github.com/openqa-go/openqa/internal/core/settings"
)

// A Pool lends each test in progress a provider of its own, so that none waits
// for another's prompt or loses its conversation to it. A provider that comes
// back serves a later test, with its program still running.
type Pool struct {
	settings *settings.Settings

	mu   sync.Mutex
	all  []*builtin
	idle []*builtin
}

// NewPool returns a Pool for s.Model, or nil if none is named. Like New, it starts nothing.
func NewPool(s *settings.Settings) (*Pool, error) {
	if s.Model == "" {
		return nil, nil
	}
	first, err := newBuiltin(s)
	if err != nil {
		return nil, err
	}
	return &Pool{settings: s, all: []*builtin{first}, idle: []*builtin{first}}, nil
}

// Take returns a provider that is the caller's alone until it calls giveBack.
func (p *Pool) Take() (_ Provider, giveBack func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var b *builtin
	if n := len(p.idle); n > 0 {
		b, p.idle = p.idle[n-1], p.idle[:n-1]
	} else {
		b, _ = newBuiltin(p.settings) // NewPool has checked the settings
		p.all = append(p.all, b)
	}
	return b, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.idle = append(p.idle, b)
	}
}

// Close stops every provider's program.
func (p *Pool) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	var closing sync.WaitGroup
	for _, b := range p.all {
		closing.Go(func() { _ = b.Close() })
	}
	closing.Wait()
}

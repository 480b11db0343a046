package webhook

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func TestTries(t *testing.T) {
	for status, want := range map[int]int32{204: 1, 307: 1, 404: 1, 429: 3, 500: 3} {
		var tries atomic.Int32
		receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			tries.Add(1)
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(status)
		}))
		err := Sender{Pauses: make([]time.Duration, 2)}.Send(t.Context(), receiver.URL, nil)
		receiver.Close()
		if tries.Load() != want || (err == nil) != (status == 204) {
			t.Errorf("%d: %d tries and %v, want %d tries", status, tries.Load(), err, want)
		}
	}
}

func TestStoppingLeavesOneTry(t *testing.T) {
	var tries atomic.Int32
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		tries.Add(1)
		panic(http.ErrAbortHandler)
	}))
	defer receiver.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := Sender{Pauses: []time.Duration{time.Hour}}.Send(ctx, receiver.URL+"/private-path", nil)
	if tries.Load() != 1 || err == nil || strings.Contains(err.Error(), "private-path") {
		t.Errorf("%d tries and %v, want one, and an error without the address", tries.Load(), err)
	}
}

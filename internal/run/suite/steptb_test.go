package suite

import (
	"os"
	"reflect"
	"runtime"
	"strings"
	"testing"
)

func TestOutcomes(t *testing.T) {
	for name, c := range map[string]struct {
		code func(testing.TB)
		want stepOutcome
	}{
		"pass":       {func(t testing.TB) { t.Logf("%d", 1) }, stepOutcome{Log: "1"}},
		"errors":     {func(t testing.TB) { t.Error("a", 1); t.Errorf("b") }, stepOutcome{Failure: "a 1\nb"}},
		"fatal":      {func(t testing.TB) { t.Fatal("a"); t.Error("b") }, stepOutcome{Failure: "a"}},
		"no message": {func(t testing.TB) { t.Error() }, stepOutcome{Failure: "the code marked the test as failed"}},
		"skip":       {func(t testing.TB) { t.Skip("later"); t.Error("b") }, stepOutcome{Skip: "later"}},
		"exit":       {func(testing.TB) { runtime.Goexit() }, stepOutcome{Failure: "the code stopped its goroutine before its end"}},
	} {
		tb := newStepTB(t.Context(), name, "")
		if got := tb.Run(func() { c.code(tb) }); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
	if got := newStepTB(t.Context(), "", "").Run(func() { panic("boom") }); !strings.HasPrefix(got.Failure, "panic: boom") {
		t.Errorf("got %+v", got)
	}
}

func TestCloseRunsCleanups(t *testing.T) {
	tb := newStepTB(t.Context(), "", "")
	var dir string
	tb.Run(func() {
		dir = tb.TempDir()
		tb.Cleanup(func() { tb.Fatal("second, after ", tb.Context().Err()) })
		tb.Cleanup(func() { tb.Error("first") })
	})
	if got := tb.Close().Failure; got != "first\nsecond, after  context canceled" {
		t.Errorf("got %q", got)
	}
	if _, err := os.Stat(dir); err == nil {
		t.Error("the temporary folder is still there")
	}
}

// A method that a later Go adds to testing.TB would reach the nil one.
func TestEveryMethodIsImplemented(t *testing.T) {
	for method := range reflect.TypeFor[testing.TB]().Methods() {
		if !method.IsExported() {
			continue
		}
		tb := newStepTB(t.Context(), "", t.TempDir())
		var args []reflect.Value
		for in := range method.Type.Ins() {
			if in.Kind() != reflect.Slice {
				args = append(args, reflect.Zero(in))
			}
		}
		if got := tb.Run(func() { reflect.ValueOf(tb).MethodByName(method.Name).Call(args) }); strings.HasPrefix(got.Failure, "panic") {
			t.Errorf("%s: %s", method.Name, got.Failure)
		}
		tb.Close()
	}
}

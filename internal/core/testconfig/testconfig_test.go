package testconfig

import (
	"reflect"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/openqa-go/openqa/internal/core/option"
	"github.com/openqa-go/openqa/internal/core/yamldoc"
)

// Add a new option here: the tests below fail on a field that it leaves unset.
const everyOption = `
timeout: 2m
wait: 1500
retries: 0
parallel: yes
viewport: {width: 800, height: 600}
device: Pixel 7
locale: de-DE
timezone: Europe/Berlin
colorScheme: dark
geolocation: 0, 0
permissions: [camera]
headers: {X-A: "1"}
httpCredentials: {username: ada, password: }
ignoreHTTPSErrors: no
failOn: []
ignoreErrors: "a, b"
ignoreRequests: /poll
`

func read(t *testing.T, text string) Config {
	t.Helper()
	d := yamldoc.Parse("a.yaml", []byte(text))
	c := option.Mapping((*Config).Options).Read(d, d.Root, "config")
	if len(d.Diagnostics) > 0 {
		t.Fatal(d.Diagnostics)
	}
	return c
}

func TestEveryFieldHasARow(t *testing.T) {
	for field, value := range reflect.ValueOf(read(t, everyOption)).Fields() {
		if value.IsZero() {
			t.Errorf("no key sets %s", field.Name)
		}
	}
}

func TestWith(t *testing.T) {
	full := read(t, everyOption)
	if diff := cmp.Diff(full, Default().With(full).With(Config{})); diff != "" {
		t.Errorf("what is set must override, and what is not inherit: %s", diff)
	}
	under := read(t, "{wait: 1s, retries: 2, failOn: pageErrors, headers: {X-A: '0', X-B: '2'}, ignoreErrors: [c]}")
	got := under.With(read(t, "{retries: 0, failOn: [], headers: {X-A: '1'}, ignoreErrors: [d]}"))
	want := Config{Wait: time.Second, Retries: new(0), FailOn: []string{}, Headers: map[string]string{"X-A": "1", "X-B": "2"}, IgnoreErrors: []string{"c", "d"}}
	if diff := cmp.Diff(want, got); diff != "" || under.Headers["X-A"] != "0" {
		t.Errorf("%s\nthe weaker one now has %v", diff, under.Headers)
	}
}

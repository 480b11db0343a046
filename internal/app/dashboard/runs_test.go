package dashboard

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"reflect"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/app/dashboard/webhook"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/report/report"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

func TestBadRequestsQueueNothing(t *testing.T) {
	r := newRig(t, map[string]string{"tests/a.spec.yaml": plainSpec})
	for body, want := range map[string]string{
		`{`:                                     "not the JSON object",
		`{} {}`:                                 "follows the object",
		`{"path": ["tests"]}`:                   `unknown field \"path\"`,
		`{"paths": "tests"}`:                    "paths cannot be a JSON string",
		`{"paths": ["tests/b.spec.yaml"]}`:      "b.spec.yaml",
		`{"paths": ["tests"], "explore": true}`: "only one of",
		`{"explore": true}`:                     "give the URL",
		`{"url": "file:///tmp/page.html"}`:      "must be like http",
		`{"scenario": " "}`:                     "blank",
		`{"model": "gpt"}`:                      "PROVIDER/NAME",
		`{"grep": "("}`:                         "(",
		`{"screenshots": "some"}`:               "OPENQA_SCREENSHOTS",
		`{"webhook": "mailto:qa"}`:              "webhook must be",
		`{"rerunOf": "nothing"}`:                "no run",
	} {
		r.expect("POST /api/runs", body, 400, want)
	}
	r.expect("GET /api/runs", "", 200, `{"runs":[]}`)
	r.expect("GET /api/runs?limit=0", "", 400, "limit")
	for _, line := range []string{"GET /api/runs/x", "GET /api/runs/x/events", "GET /api/runs/..%2F../report", "POST /api/runs/x/cancel"} {
		r.expect(line, "", 404)
	}
}

func TestQueueIsBoundedAndCancellable(t *testing.T) {
	r := newRig(t, nil, func(o *Options) { o.Queue = 2 })
	release := r.occupy()
	first, second := r.start(""), r.start("{}")
	if a := r.expect("POST /api/runs", "", 429, "full"); a.header.Get("Retry-After") == "" {
		t.Error("a full queue gives no Retry-After")
	}
	r.expect("GET /api/runs/"+first, "", 200, `"status":"queued"`)
	r.expect("GET /api/runs/"+first+"/report", "", 409)
	r.expect("POST /api/runs/"+first+"/cancel", "", 202, `"status":"cancelled"`)
	r.expect("POST /api/runs/"+r.start("")+"/cancel", "", 202)

	release()
	if run := r.await(second); run.Status != results.RunErrored || run.Error == "" {
		t.Errorf("a project with no tests ended as %+v", run)
	}
	all := r.events(second, "Last-Event-ID", "1")
	if resumed := r.events(second, "Last-Event-ID", "2"); !reflect.DeepEqual(resumed, all[1:]) {
		t.Errorf("resumed with %s, want %s", resumed, all[1:])
	}
	r.expect("POST /api/runs/"+second+"/cancel", "", 202, `"status":"error"`)
	r.expect("GET /api/runs/"+second+"/report", "", 404)
}

func TestWebhookIsSignedAndRetried(t *testing.T) {
	type delivery struct{ id, signature, body string }
	deliveries := make(chan delivery, 2)
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		body, _ := io.ReadAll(req.Body)
		deliveries <- delivery{req.Header.Get(webhook.DeliveryHeader), req.Header.Get(webhook.SignatureHeader), string(body)}
		if len(deliveries) == 1 {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}))
	defer receiver.Close()
	r := newRig(t, nil, func(o *Options) { o.Flags[WebhookVariable], o.Flags[WebhookSecretVariable] = receiver.URL, "shared" })
	defer r.occupy()()
	id := r.start("")
	r.expect("POST /api/runs/"+id+"/cancel", "", 202)
	for parse[runView](t, r.expect("GET /api/runs/"+id, "", 200).body).Webhook == "" {
		time.Sleep(50 * time.Millisecond)
	}
	r.expect("GET /api/runs/"+id, "", 200, `"webhook":"delivered"`)

	first, second := <-deliveries, <-deliveries
	mac := hmac.New(sha256.New, []byte("shared"))
	mac.Write([]byte(second.body))
	if first != second || second.id == "" || second.signature != "sha256="+hex.EncodeToString(mac.Sum(nil)) {
		t.Errorf("deliveries: %+v, then %+v", first, second)
	}
	if run := parse[struct{ Run runView }](t, second.body).Run; run.ID != id || run.Status != results.RunCancelled {
		t.Errorf("the webhook told of %+v", run)
	}
}

func TestRunsOfTheCommandLineAreServed(t *testing.T) {
	r := newRig(t, map[string]string{"openqa.yaml": "url: http://127.0.0.1:1"})
	s, err := r.settings(nil)
	must(t, err)
	record := func(id, baseURL string, status results.Status, errs ...string) {
		must(t, report.Finish(t.Context(), s, &results.Run{
			ID: id, Started: time.Now(), BaseURL: baseURL, Errors: errs, Tests: []results.Test{{File: "tests/a.spec.yaml", Name: "Greets", Status: status}},
		}))
	}
	record("1", "http://127.0.0.1:1", results.Passed)
	record("2", "http://127.0.0.1:1", results.Passed, "the app stopped")
	record("3", "http://127.0.0.1:1", results.Failed)
	record("4", "http://127.0.0.1:2", results.Failed)
	must(t, os.RemoveAll(runlog.Dir(s, "1")))

	r.expect("GET /api/runs/1", "", 200, `"status":"passed"`, `"hasReport":false`)
	r.expect("GET /api/runs/1/report", "", 404, "keepRuns")
	r.expect("GET /api/runs/2", "", 200, `"status":"failed"`, "the app stopped")
	r.expect("GET /api/runs/3/report", "", 200, `"name":"Greets"`)
	r.expect("GET /api/insights", "", 200, `"id":"4"`)
	if list := parse[struct{ Runs []runView }](t, r.expect("GET /api/runs?limit=2", "", 200).body).Runs; len(list) != 2 || list[0].ID != "4" {
		t.Errorf("the last two runs are %+v", list)
	}
	if events := r.events("3"); len(events) != 2 || events[0].Type != resultEvent || events[1].Type != endEvent {
		t.Errorf("events: %s", events)
	}

	r.expect("POST /api/runs", `{"rerunOf": "1"}`, 409)
	// These two do not say what they were asked, like all in a history of version 1.
	defer r.occupy()()
	r.expect("POST /api/runs", `{"rerunOf": "3"}`, 202, `"baseUrl":"http://127.0.0.1:1"`)
	r.expect("POST /api/runs", `{"rerunOf": "4"}`, 409, "give that URL again")
	r.expect("POST /api/runs", `{"rerunOf": "4", "url": "http://127.0.0.1:2"}`, 202, `"baseUrl":"http://127.0.0.1:2"`)
}

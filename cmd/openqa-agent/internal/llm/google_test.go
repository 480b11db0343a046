package llm

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestVertexLogsInWithDefaultCredentials(t *testing.T) {
	var got http.Header
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		got = r.Header
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"access_token":"dummy-token","token_type":"Bearer","expires_in":3600}`)
	}))
	defer server.Close()
	file := filepath.Join(t.TempDir(), "login.json")
	login := fmt.Sprintf(`{"type":"authorized_user","client_id":"a","client_secret":"b","refresh_token":"c","token_uri":%q,"quota_project_id":"payer"}`, server.URL)
	if err := os.WriteFile(file, []byte(login), 0o600); err != nil {
		t.Fatal(err)
	}
	for name, value := range map[string]string{
		"GOOGLE_APPLICATION_CREDENTIALS": file, "GOOGLE_GENAI_USE_VERTEXAI": "1", "GOOGLE_CLOUD_PROJECT": "shop", "GOOGLE_VERTEX_BASE_URL": "",
	} {
		t.Setenv(name, value)
	}
	for location, host := range map[string]string{
		"global": "aiplatform.googleapis.com", "eu": "aiplatform.eu.rep.googleapis.com", "us-east5": "us-east5-aiplatform.googleapis.com",
	} {
		t.Setenv("GOOGLE_CLOUD_LOCATION", location)
		e, err := googleEndpoint(t.Context(), "m", "")
		if want := "https://" + host + "/v1beta1/projects/shop/locations/" + location + "/publishers/google/models/m:generateContent"; err != nil || e.url != want {
			t.Fatalf("got %s, %v; want %s", e.url, err, want)
		}
		e.url = server.URL
		err = e.post(t.Context(), struct{}{}, &struct{}{})
		if err != nil || got.Get("Authorization") != "Bearer dummy-token" || got.Get("X-Goog-User-Project") != "payer" {
			t.Errorf("got %v, %v", got, err)
		}
	}
}

func TestABusyServiceGetsHalfAMinute(t *testing.T) {
	var total time.Duration
	for retries := range maxRetries {
		total += backoff(retries)
	}
	if total < 30*time.Second || total > 35*time.Second {
		t.Errorf("the waits come to %v", total)
	}
}

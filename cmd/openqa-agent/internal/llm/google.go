package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/google"

	"github.com/openqa-go/openqa/internal/core/fault"
)

const generate = ":generateContent"

func onVertex() bool {
	value := os.Getenv("GOOGLE_GENAI_USE_VERTEXAI")
	return value == "1" || strings.EqualFold(value, "true")
}

// googleEndpoint returns the address of model in the Gemini API or in Vertex AI.
func googleEndpoint(ctx context.Context, model, key string) (endpoint, error) {
	if onVertex() {
		e, err := vertexEndpoint(ctx, model, key)
		if err != nil {
			return e, fault.New(fault.Model, "cannot log in to Vertex AI: %.300v", err).
				WithHint("set GEMINI_API_KEY, or else GOOGLE_CLOUD_PROJECT with `gcloud auth application-default login` or GOOGLE_APPLICATION_CREDENTIALS")
		}
		return e, nil
	}
	if !strings.Contains(model, "/") {
		model = "models/" + model
	}
	e := newEndpoint(cmp.Or(os.Getenv("GOOGLE_GEMINI_BASE_URL"), "https://generativelanguage.googleapis.com"), "v1beta/"+model+generate)
	e.set("X-Goog-Api-Key", key)
	return e, nil
}

// vertexEndpoint uses a key or a gateway if there is one, and else the project
// with Google's application default credentials.
func vertexEndpoint(ctx context.Context, model, key string) (endpoint, error) {
	switch first, rest, nested := strings.Cut(model, "/"); {
	case !nested:
		model = "publishers/google/models/" + model
	case first != "projects" && first != "publishers" && first != "models":
		model = "publishers/" + first + "/models/" + rest
	}
	if gateway := os.Getenv("GOOGLE_VERTEX_BASE_URL"); key != "" || gateway != "" {
		e := newEndpoint(cmp.Or(gateway, vertexHost("global")), "v1beta1/"+model+generate)
		e.set("X-Goog-Api-Key", key)
		return e, nil
	}
	project, location := os.Getenv("GOOGLE_CLOUD_PROJECT"), cmp.Or(os.Getenv("GOOGLE_CLOUD_LOCATION"), "global")
	if project == "" {
		return endpoint{}, errors.New("GOOGLE_CLOUD_PROJECT is not set")
	}
	if !strings.HasPrefix(model, "projects/") {
		model = fmt.Sprintf("projects/%s/locations/%s/%s", project, location, model)
	}
	login, err := google.FindDefaultCredentials(ctx, "https://www.googleapis.com/auth/cloud-platform")
	if err == nil {
		_, err = login.TokenSource.Token()
	}
	if err != nil {
		return endpoint{}, err
	}
	var file struct {
		QuotaProject string `json:"quota_project_id"`
	}
	_ = json.Unmarshal(login.JSON, &file) // on Google's own machines there is no file
	e := newEndpoint(vertexHost(location), "v1beta1/"+model+generate)
	e.set("X-Goog-User-Project", file.QuotaProject)
	e.transport = &oauth2.Transport{Source: login.TokenSource}
	return e, nil
}

func vertexHost(location string) string {
	switch location {
	case "global":
		return "https://aiplatform.googleapis.com"
	case "us", "eu":
		return "https://aiplatform." + location + ".rep.googleapis.com"
	}
	return "https://" + location + "-aiplatform.googleapis.com"
}

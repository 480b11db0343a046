package dashboard

import (
	"cmp"
	"fmt"
	"net/http"

	"github.com/openqa-go/openqa/codegen"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/settings"
)

// remember keeps a job's request for as long as the queue keeps the job.
func (srv *Server) remember(id string, req runRequest) {
	srv.mu.Lock()
	defer srv.mu.Unlock()
	for old := range srv.requests {
		if srv.queue.Find(old) == nil {
			delete(srv.requests, old)
		}
	}
	srv.requests[id] = req
}

// overriddenURL returns a recorded run's base URL if the project would not
// arrive at it unaided, which means that the run was aimed there.
func overriddenURL(s *settings.Settings, recorded string) string {
	specURLs := []string{""}
	if manifest, err := codegen.ReadManifest(s.OutputDir); err == nil {
		for _, spec := range manifest.Specs {
			specURLs = append(specURLs, spec.URL)
		}
	}
	redact := secret.Of(s).Text
	for _, specURL := range specURLs {
		if own, _, _ := s.BaseURL(specURL); redact(own) == recorded {
			return ""
		}
	}
	return recorded
}

// inherit aims a rerun where the first run was aimed, lest failures on one
// server seem mended by a pass on another.
func (srv *Server) inherit(r *http.Request, req *runRequest) error {
	s, err := srv.settings(nil)
	if err != nil {
		return err
	}
	first, err := srv.summaryOf(r, s, req.RerunOf)
	if err != nil {
		return withStatus(http.StatusBadRequest, err)
	}
	if !first.Status.Ended() || first.Counts.Failed == 0 {
		return withStatus(http.StatusConflict, fmt.Errorf("run %s has not ended with a failed test", first.ID))
	}
	srv.mu.Lock()
	earlier, known := srv.requests[first.ID]
	srv.mu.Unlock()
	if !known {
		earlier.URL = overriddenURL(s, first.BaseURL)
	}
	req.URL, req.Model, req.Frozen = cmp.Or(req.URL, earlier.URL), cmp.Or(req.Model, earlier.Model), cmp.Or(req.Frozen, earlier.Frozen)
	return nil
}

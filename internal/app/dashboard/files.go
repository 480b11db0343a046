package dashboard

import (
	"bytes"
	"embed"
	"io/fs"
	"net/http"
	"os"
	"path"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/report/report"
	"github.com/openqa-go/openqa/internal/report/theme"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

var (
	//go:embed web/*.js web/*.css web/*.svg
	web embed.FS
	//go:embed web/index.html
	indexHTML string
	//go:embed openapi.yaml
	openAPIYAML []byte
)

// Types are listed here because the system's own table may be wrong.
var (
	assetTypes    = map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml"}
	artifactTypes = map[string]string{".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".webm": "video/webm", ".zip": "application/zip"}
)

func (srv *Server) page(w http.ResponseWriter, _ *http.Request) error {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = w.Write([]byte(strings.ReplaceAll(indexHTML, "{{base}}", tokenPrefix+srv.guard.token)))
	return nil
}

func asset(w http.ResponseWriter, r *http.Request) error {
	name := r.PathValue("file")
	data, err := web.ReadFile("web/" + name)
	if name == "tokens.css" {
		data = []byte(theme.Tokens)
	} else if err != nil {
		return notFound("the app has no file %q", name)
	}
	w.Header().Set("Content-Type", assetTypes[path.Ext(name)])
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
	return nil
}

func openAPI(w http.ResponseWriter, _ *http.Request) error {
	var document map[string]any
	if err := yaml.Unmarshal(openAPIYAML, &document); err != nil {
		return err
	}
	return reply(w, http.StatusOK, document)
}

// artifact serves the runs' HTML reports, pictures, videos and traces. What a
// tested page had the browser download is never served as a page.
func artifact(w http.ResponseWriter, r *http.Request, s *settings.Settings) error {
	name := r.PathValue("path")
	kind, policy := artifactTypes[path.Ext(name)], "default-src 'none'; img-src 'self'; media-src 'self'; style-src 'unsafe-inline'"
	if ok, _ := path.Match(path.Join(runlog.RunsFolder, "*", report.RunHTML), name); ok {
		kind, policy = "text/html; charset=utf-8", report.Policy()
	}
	missing := notFound("the reports hold no %q", name)
	if kind == "" || !fs.ValidPath(name) {
		return missing
	}
	file, err := os.OpenInRoot(s.ReportDir, name) // follows no link out of it
	if err != nil {
		return missing
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return missing
	}
	w.Header().Set("Content-Type", kind)
	w.Header().Set("Content-Security-Policy", policy+"; frame-ancestors 'none'")
	http.ServeContent(w, r, "", time.Time{}, file)
	return nil
}

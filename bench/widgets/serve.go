package main

import (
	"context"
	"html/template"
	"net/http"
	"os"
	"path/filepath"

	"github.com/openqa-go/openqa/bench/internal/measure"
)

// build installs the pinned libraries, if they are not there yet, and bundles the galleries.
func build(ctx context.Context) error {
	if _, err := os.Stat(filepath.Join(galleries, "node_modules")); err != nil {
		if err := measure.Expect(ctx, "", galleries, "npm", "install", "--no-audit"); err != nil {
			return err
		}
	}
	return measure.Expect(ctx, "", galleries, "npm", "run", "build")
}

var page = template.Must(template.New("").Parse(`<!doctype html>
<html lang="en" data-bug="{{.Bug}}">
<title>Gallery</title>
{{if .Styled}}<link rel="stylesheet" href="/dist/{{.Name}}.css">{{end}}
<body style="font-family: sans-serif"><div id="root"></div>
<script src="/dist/{{.Name}}.js"></script>
`))

// site serves each gallery at /NAME, with one bug or none.
func site(bug string) http.Handler {
	has := func(file string) bool {
		_, err := os.Stat(filepath.Join(galleries, "dist", filepath.Base(file)))
		return err == nil
	}
	mux := http.NewServeMux()
	mux.Handle("GET /dist/", http.FileServer(http.Dir(galleries)))
	mux.HandleFunc("GET /{name}", func(w http.ResponseWriter, r *http.Request) {
		name := r.PathValue("name")
		if !has(name + ".js") {
			http.NotFound(w, r)
			return
		}
		_ = page.Execute(w, struct { // it fails only if the browser has left
			Name, Bug string
			Styled    bool
		}{name, bug, has(name + ".css")})
	})
	return mux
}

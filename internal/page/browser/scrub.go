package browser

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/secret"
)

const hidden = "(hidden)"

var (
	privateHeaders = []string{"cookie", "set-cookie", "authorization", "proxy-authorization"}
	privateFields  = []string{"storageState", "httpCredentials"}
)

// scrubTrace copies a trace without what would let its reader sign in.
func scrubTrace(from, to string, secrets *secret.Redactor) error {
	in, err := zip.OpenReader(from)
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }()
	var clean bytes.Buffer
	out := zip.NewWriter(&clean)
	for _, file := range in.File {
		if err := scrubFile(out, file, secrets); err != nil {
			return err
		}
	}
	if err := out.Close(); err != nil {
		return err
	}
	return atomicfile.Write(to, clean.Bytes(), 0o644)
}

func scrubFile(out *zip.Writer, file *zip.File, secrets *secret.Redactor) error {
	r, err := file.Open()
	if err != nil {
		return err
	}
	data, err := io.ReadAll(r)
	if err = errors.Join(err, r.Close()); err != nil {
		return err
	}
	switch ext := path.Ext(file.Name); {
	case !strings.Contains(file.Name, "/") && (ext == ".trace" || ext == ".network"):
		if data, err = scrubEvents(data, secrets); err != nil {
			return err
		}
	case strings.HasPrefix(http.DetectContentType(data), "image/"):
		return out.Copy(file)
	default:
		data = secrets.Bytes(data)
	}
	w, err := out.Create(file.Name)
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}

// scrubEvents redacts JSON lines value by value, so that they stay valid.
func scrubEvents(data []byte, secrets *secret.Redactor) ([]byte, error) {
	var clean bytes.Buffer
	in, out := json.NewDecoder(bytes.NewReader(data)), json.NewEncoder(&clean)
	in.UseNumber()
	for in.More() {
		var event any
		if err := in.Decode(&event); err != nil {
			return nil, err
		}
		if err := out.Encode(scrubValue(event, secrets)); err != nil {
			return nil, err
		}
	}
	return clean.Bytes(), nil
}

func scrubValue(value any, secrets *secret.Redactor) any {
	switch v := value.(type) {
	case string:
		return secrets.Text(v)
	case []any:
		for i := range v {
			v[i] = scrubValue(v[i], secrets)
		}
	case map[string]any:
		if name, _ := v["name"].(string); slices.Contains(privateHeaders, strings.ToLower(name)) && v["value"] != nil {
			v["value"] = hidden
		}
		if _, ok := v["cookies"].([]any); ok {
			v["cookies"] = []any{}
		}
		clean := make(map[string]any, len(v))
		for key, field := range v {
			if slices.Contains(privateHeaders, strings.ToLower(key)) {
				field = hidden
			}
			if !slices.Contains(privateFields, key) {
				clean[secrets.Text(key)] = scrubValue(field, secrets)
			}
		}
		return clean
	}
	return value
}

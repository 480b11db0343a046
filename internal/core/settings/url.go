package settings

import (
	"cmp"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/placeholder"
)

// BaseURL returns the base URL in force for a spec whose `url` is specURL, and
// where it came from. Both are empty if nothing gives one.
//
// BASE_URL beats an absolute specURL, which beats openqa.yaml. A relative
// specURL is joined to the first of the other two. A file: URL is not the app,
// so nothing beats it; a relative one starts at Root.
func (s *Settings) BaseURL(specURL string) (address, source string, err error) {
	const fromSpec = "the spec"
	own, absolute, err := s.resolve(specURL)
	switch {
	case strings.HasPrefix(own, "file:"), absolute && s.URLOverride == "":
		return own, fromSpec, nil
	case err != nil && (s.URLOverride == "" || !strings.HasPrefix(specURL, "{{")):
		return "", "", fmt.Errorf("the spec's url: %w", err)
	case absolute || err != nil:
		return s.URLOverride, s.URLSource, nil
	}
	base := s.URLOverride
	if base == "" {
		if base, absolute, err = s.resolve(s.URL); err != nil {
			return "", "", fmt.Errorf("url in %s: %w", FileName, err)
		} else if base != "" && !absolute {
			return "", "", fmt.Errorf("url in %s must start with http:// or https://, not %q", FileName, base)
		}
	}
	switch {
	case own == "":
		return base, s.URLSource, nil
	case base == "":
		return "", "", fmt.Errorf("the spec's url %q is relative and there is no base URL: start it with http:// or https://, set url in %s, or set BASE_URL", own, FileName)
	}
	address, err = join(base, own)
	return address, s.URLSource, err
}

// resolve fills the variables of a configured URL, and reads it.
func (s *Settings) resolve(text string) (address string, absolute bool, err error) {
	filled, err := placeholder.NewValues(nil, s.Lookup).Fill(text)
	if err != nil {
		return "", false, err
	}
	if address, absolute, err = literal.URL(filled); err != nil {
		return "", false, fmt.Errorf("%q must be %w", text, err)
	}
	if file, ok := strings.CutPrefix(address, "file:"); ok && !strings.HasPrefix(file, "/") {
		root := url.URL{Scheme: "file", Path: "/" + strings.Trim(filepath.ToSlash(s.Root), "/") + "/"}
		ref, err := url.Parse("./" + file)
		if err != nil {
			return "", false, err
		}
		address = root.ResolveReference(ref).String()
	}
	return address, absolute, nil
}

// join puts relative below the path of base, so that an app served under a
// prefix keeps it. A path that already starts with the prefix is not doubled.
func join(base, relative string) (string, error) {
	b, err := url.Parse(base)
	if err != nil {
		return "", err
	}
	ref, err := url.Parse(relative)
	if err != nil {
		return "", err
	}
	prefix := strings.TrimSuffix(b.Path, "/") + "/"
	if ref.Path != "" && ref.Host == "" && !strings.HasPrefix(ref.Path+"/", prefix) {
		b.Path, b.RawPath = prefix, ""
		ref.Path, ref.RawPath = cmp.Or(strings.TrimPrefix(ref.Path, "/"), "."), strings.TrimPrefix(ref.RawPath, "/")
	}
	return b.ResolveReference(ref).String(), nil
}

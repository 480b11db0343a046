package literal

import "regexp"

var headerName = regexp.MustCompile("^[A-Za-z0-9!#$%&'*+.^_`|~-]+$")

// IsHeaderName reports whether name can be that of an HTTP header, or of a cookie.
func IsHeaderName(name string) bool { return headerName.MatchString(name) }

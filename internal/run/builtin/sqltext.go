package builtin

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/toolargs"
	"github.com/openqa-go/openqa/runtime/tool"
)

func isSQLite(driver string) bool { return strings.Contains(driver, "sqlite") }

// sqlPart matches a string, a quoted name, a comment, a placeholder or a "?".
var sqlPart = regexp.MustCompile(`'(?:[^']|'')*'|"[^"]*"|--.*|(?s:/\*.*?\*/)|\{\{[^{}]*\}\}|\?`)

// bind returns the query with a parameter in place of each placeholder, and
// the arguments for all of its parameters. A string that holds a placeholder
// ('%{{name}}%') becomes one parameter.
func bind(call *tool.Call, a queryArgs) (query string, bound []any, err error) {
	var given []any
	for _, arg := range a.Args {
		given = append(given, sqlValue(arg))
	}
	prefix := map[string]string{"pgx": "$", "pgx/v5": "$", "postgres": "$", "sqlserver": "@p", "oracle": ":", "godror": ":"}[a.Driver]
	if prefix != "" { // numbered: the given arguments keep their numbers
		bound, given = given, nil
	}
	query = sqlPart.ReplaceAllStringFunc(string(a.Query), func(part string) string {
		switch {
		case part == "?" && len(given) > 0:
			bound, given = append(bound, given[0]), given[1:]
			return part
		case len(placeholder.Find(part)) == 0 || part[0] == '-' || part[0] == '/':
			return part
		case part[0] == '"':
			err = errors.Join(err, fmt.Errorf("a placeholder is a value, and cannot name a table or column: %s", part))
		case part[0] == '\'':
			part = strings.ReplaceAll(part[1:len(part)-1], "''", "'")
		}
		value, fillErr := call.Expand(tool.Template(part), nil)
		bound, err = append(bound, value), errors.Join(err, fillErr)
		if prefix == "" {
			return "?"
		}
		return prefix + strconv.Itoa(len(bound))
	})
	return query, append(bound, given...), err
}

func sqlValue(arg json.RawMessage) any {
	if n, err := strconv.ParseInt(string(arg), 10, 64); err == nil {
		return n
	}
	var value any
	if strings.ContainsAny(string(arg[:1]), "[{") || json.Unmarshal(arg, &value) != nil {
		return toolargs.Text(arg)
	}
	return value
}

// readOnlyFile returns a DSN that opens a SQLite file read-only, which is
// what enforces that there: its drivers ignore a transaction's flag. A
// relative path is from the project's root.
func readOnlyFile(root, dsn string) (string, error) {
	file, options, _ := strings.Cut(dsn, "?")
	if rest, isURI := strings.CutPrefix(file, "file:"); isURI {
		var err error
		if file, err = url.PathUnescape(strings.TrimPrefix(rest, "//")); err != nil {
			return "", err
		}
	}
	query, err := url.ParseQuery(options)
	if err != nil || strings.Contains(file, ":memory:") || query.Get("mode") == "memory" {
		return "", errors.Join(errors.New("a SQLite dsn must name a file"), err)
	}
	if !filepath.IsAbs(file) {
		file = filepath.Join(root, file)
	}
	query.Set("mode", "ro")
	return "file:" + (&url.URL{Path: filepath.ToSlash(file)}).EscapedPath() + "?" + query.Encode(), nil
}

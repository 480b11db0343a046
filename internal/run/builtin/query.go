package builtin

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/toolargs"
	"github.com/openqa-go/openqa/runtime/tool"
)

const maxRows = 10_000

type queryArgs struct {
	Driver  string                       `json:"driver" jsonschema:"a database/sql driver that the project imports"`
	DSN     tool.Template                `json:"dsn"`
	Query   tool.Template                `json:"query"`
	Args    []json.RawMessage            `json:"args,omitempty"`
	Rows    *int                         `json:"rows,omitempty" jsonschema:"how many rows are expected"`
	Columns []string                     `json:"columns,omitempty" jsonschema:"columns that must be there"`
	Values  []map[string]json.RawMessage `json:"values,omitempty" jsonschema:"the first rows' values by column"`
}

func init() {
	tool.Register(tool.Info{
		Name: "check_query", Category: tool.Assertion, Cues: []string{"database", "sql", "query", "db"},
		Short: "Run a read-only SQL query, and check its row count, columns and values.",
		Long:  "With no expectation it must return a row.",
	}, checkQuery)
}

func checkQuery(ctx context.Context, call *tool.Call, args queryArgs) tool.Outcome {
	if !slices.Contains(sql.Drivers(), args.Driver) {
		return invalid(fmt.Errorf("there is no database/sql driver %q: import it in the spec's fixtureFile (imported are: %s)", args.Driver, strings.Join(sql.Drivers(), ", ")))
	}
	if name, ok := strings.CutPrefix(string(args.DSN), "{{env."); call.ByAgent && (!ok || strings.Index(name, "}}") != len(name)-2) {
		return tool.Critical(tool.PermissionDenied, "the agent may use only a database that a variable names")
	}
	dsn, err := call.Expand(args.DSN, nil)
	if err != nil {
		return invalid(err)
	}
	query, bound, err := bind(call, args)
	if err != nil {
		return invalid(err)
	}
	if isSQLite(args.Driver) {
		if dsn, err = readOnlyFile(call.Settings.Root, dsn); err != nil {
			return invalid(err)
		}
	}
	db, err := sql.Open(args.Driver, dsn)
	if err != nil {
		return invalid(err)
	}
	defer db.Close()
	return eventually(ctx, call.Settings.Wait, func() tool.Outcome {
		t, err := readOnly(ctx, db, query, bound)
		if err != nil {
			return tool.Critical(tool.ValidationError, "the query failed: %v", err)
		}
		if wrong := t.differences(args); len(wrong) > 0 {
			return tool.Failure("the query's result is not as expected:%s", listed(wrong))
		}
		return tool.Success("the query returned %d rows, as expected", len(t.rows))
	})
}

type table struct {
	columns []string
	rows    [][]sql.NullString
}

// readOnly runs query where the database itself refuses to write: in a
// read-only transaction that is rolled back, and prepared, so that a second
// statement cannot first end that transaction.
func readOnly(ctx context.Context, db *sql.DB, query string, args []any) (t table, err error) {
	tx, err := db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return t, err
	}
	defer tx.Rollback() //nolint:errcheck // nothing is to be kept
	statement, err := tx.PrepareContext(ctx, query)
	if err != nil {
		return t, err
	}
	defer statement.Close()
	rows, err := statement.QueryContext(ctx, args...)
	if err != nil {
		return t, err
	}
	defer rows.Close()
	t.columns, err = rows.Columns()
	for err == nil && rows.Next() {
		if len(t.rows) == maxRows {
			return t, fmt.Errorf("it returns more than %d rows; count them in the query", maxRows)
		}
		row, cells := make([]sql.NullString, len(t.columns)), make([]any, len(t.columns))
		for i := range row {
			cells[i] = &row[i]
		}
		t.rows, err = append(t.rows, row), rows.Scan(cells...)
	}
	return t, errors.Join(err, rows.Err())
}

func (t table) differences(args queryArgs) (wrong []string) {
	switch n := len(t.rows); {
	case args.Rows != nil && n != *args.Rows:
		wrong = append(wrong, fmt.Sprintf("it has %d rows, not %d", n, *args.Rows))
	case n < len(args.Values) || args.Rows == nil && n == 0:
		wrong = append(wrong, fmt.Sprintf("it has %d rows, not at least %d", n, max(1, len(args.Values))))
	}
	index := func(column string) int {
		i := slices.IndexFunc(t.columns, func(c string) bool { return strings.EqualFold(c, column) })
		if i < 0 {
			wrong = append(wrong, fmt.Sprintf("it has no column %q, only: %s", column, strings.Join(t.columns, ", ")))
		}
		return i
	}
	for _, column := range args.Columns {
		index(column)
	}
	for n, values := range args.Values[:min(len(args.Values), len(t.rows))] {
		for _, column := range slices.Sorted(maps.Keys(values)) {
			if i := index(column); i >= 0 && !sameCell(t.rows[n][i], values[column]) {
				got := map[bool]string{true: fmt.Sprintf("%q", t.rows[n][i].String), false: "NULL"}[t.rows[n][i].Valid]
				wrong = append(wrong, fmt.Sprintf("%s in row %d is %s, not %s", column, n+1, got, values[column]))
			}
		}
	}
	return wrong
}

func sameCell(got sql.NullString, want json.RawMessage) bool {
	switch text := toolargs.Text(want); {
	case string(want) == "null" || !got.Valid:
		return string(want) == "null" && !got.Valid
	case isText(want):
		return got.String == text
	case text == "true" || text == "false":
		return got.String == text || got.String == map[string]string{"true": "1", "false": "0"}[text]
	default:
		return sameNumber(got.String, text)
	}
}

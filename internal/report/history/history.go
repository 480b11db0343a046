// Package history keeps the records of runs, with their tests, steps and heals, in
// SQLite, and answers questions about them. Several processes may use one database at once.
package history

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // the driver
)

// FileName is the database's name in the report folder.
const FileName = "qa.db"

// ErrNoRuns says that nothing has been recorded yet.
var ErrNoRuns = errors.New("no run has been recorded yet")

// The files are applied in the order of their names. The database's
// user_version counts those that it has had, so a released one never changes.
//
//go:embed migrations/*.sql
var migrations embed.FS

// A DB is an open history. It is safe for concurrent use.
type DB struct{ sql *sql.DB }

// Open opens the history in reportDir, creating or upgrading it if need be.
func Open(ctx context.Context, reportDir string) (*DB, error) {
	path, err := filepath.Abs(filepath.Join(reportDir, FileName))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(reportDir, 0o755); err != nil {
		return nil, err
	}
	// Writers take their lock at BEGIN, where waiting cannot deadlock. The
	// rollback journal leaves one file, which a CI cache can carry.
	dsn := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "_txlock=immediate&_pragma=busy_timeout(60000)&_pragma=foreign_keys(1)",
	}
	conn, err := sql.Open("sqlite", dsn.String())
	if err != nil {
		return nil, err
	}
	db := &DB{conn}
	if err := db.migrate(ctx); err != nil {
		_ = conn.Close()
		return nil, fmt.Errorf("open the history %s: %w (to start a new history, move that file away)", path, err)
	}
	return db, nil
}

// OpenExisting is Open for a reader: where there is no history it creates
// none, and returns ErrNoRuns.
func OpenExisting(ctx context.Context, reportDir string) (*DB, error) {
	if _, err := os.Stat(filepath.Join(reportDir, FileName)); errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNoRuns
	}
	return Open(ctx, reportDir)
}

// Close closes db.
func (db *DB) Close() error { return db.sql.Close() }

func (db *DB) migrate(ctx context.Context) error {
	names, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return err
	}
	var version int
	if err := db.sql.QueryRowContext(ctx, "PRAGMA user_version").Scan(&version); err != nil || version == len(names) {
		return err
	}
	return db.write(ctx, func(tx *sql.Tx) error {
		// Another process may have migrated before this one got the lock.
		if err := tx.QueryRowContext(ctx, "PRAGMA user_version").Scan(&version); err != nil {
			return err
		}
		if version < 0 || version > len(names) {
			return fmt.Errorf("its format is version %d, and this openqa knows up to %d; upgrade openqa", version, len(names))
		}
		for _, name := range names[version:] {
			script, err := migrations.ReadFile(name)
			if err != nil {
				return err
			}
			if _, err := tx.ExecContext(ctx, string(script)); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		_, err := tx.ExecContext(ctx, fmt.Sprintf("PRAGMA user_version = %d", len(names)))
		return err
	})
}

// write makes all of change or none of it.
func (db *DB) write(ctx context.Context, change func(*sql.Tx) error) error {
	tx, err := db.sql.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := change(tx); err != nil {
		_ = tx.Rollback()
		return err
	}
	return tx.Commit()
}

// query returns a T for each row, scanned into the fields that columns names.
// The result is never nil, so that it encodes as a JSON array.
func query[T any](ctx context.Context, db *DB, columns func(*T) []any, text string, args ...any) ([]T, error) {
	rows, err := db.sql.QueryContext(ctx, text, args...)
	if err != nil {
		return nil, fmt.Errorf("read the history: %w", err)
	}
	defer func() { _ = rows.Close() }()
	out := []T{}
	for rows.Next() {
		var item T
		if err := rows.Scan(columns(&item)...); err != nil {
			return nil, fmt.Errorf("read the history: %w", err)
		}
		out = append(out, item)
	}
	return out, rows.Err()
}

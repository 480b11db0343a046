//go:build unix

package builtin_test

import (
	"database/sql"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite"

	"github.com/openqa-go/openqa/runtime/tool/tooltest"
)

func TestCheckQueryOnSQLite(t *testing.T) {
	t.Parallel()
	checkQuery(t, "sqlite", filepath.Join(t.TempDir(), "my shop.db"), "?",
		"PRAGMA query_only = OFF; DELETE FROM plants", "COMMIT; DELETE FROM plants", "DELETE FROM plants RETURNING name")
}

func TestCheckQueryOnPostgreSQL(t *testing.T) {
	t.Parallel()
	checkQuery(t, "pgx", startPostgreSQL(t), "$1",
		"WITH gone AS (DELETE FROM plants RETURNING name) SELECT * FROM gone", "COMMIT; DELETE FROM plants", "SET TRANSACTION READ WRITE; DELETE FROM plants")
}

func checkQuery(t *testing.T, driver, dsn, parameter string, writes ...string) {
	db, err := sql.Open(driver, dsn)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec(`CREATE TABLE plants (name text, price numeric, note text); INSERT INTO plants VALUES ('Fern', 4.50, NULL), ('Moss', 7, 'wet')`); err != nil {
		t.Fatal(err)
	}
	b := tooltest.New(t, tooltest.Options{Env: map[string]string{"DB": dsn}, Data: map[string]string{"plant": "Fern", "sly": "x' OR 'a'='a"}})
	with := func(query, more string) string {
		return fmt.Sprintf(`{"driver": %q, "dsn": "{{env.DB}}", "query": %q%s}`, driver, query, more)
	}
	expect(t, b, "check_query", with("SELECT * FROM plants WHERE name = {{plant}} AND price < "+parameter, `, "args": [5], "rows": 1, "columns": ["note"], "values": [{"price": 4.5, "note": null}]`), "SUCCESS")
	expect(t, b, "check_query", with("SELECT * FROM plants WHERE name LIKE '{{plant}}%'", ""), "SUCCESS")
	expect(t, b, "check_query", with("SELECT * FROM plants WHERE name = '{{sly}}'", ""), "FAILURE", "0 rows")
	expect(t, b, "check_query", with("SELECT name FROM plants ORDER BY name", `, "rows": 3, "columns": ["price"], "values": [{"name": "Moss"}]`), "FAILURE", "2 rows, not 3", `no column "price"`, `"Fern", not "Moss"`)
	for _, write := range writes {
		expect(t, b, "check_query", with(write, `, "rows": 0`), "CRITICAL_ERROR")
	}
	expect(t, b, "check_query", with("SELECT * FROM plants", `, "rows": 2`), "SUCCESS")
	expect(t, b, "check_query", `{"driver": "nope", "dsn": "x", "query": "SELECT 1"}`, "CRITICAL_ERROR", "fixtureFile")
}

// startPostgreSQL starts a server of the test's own, on a socket in a temporary folder.
func startPostgreSQL(t *testing.T) (dsn string) {
	programs, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if onPath, err := exec.LookPath("initdb"); err == nil {
		programs = append(programs, onPath)
	}
	if len(programs) == 0 {
		t.Fatal("this test needs PostgreSQL's initdb; `make test` installs it")
	}
	dir, err := os.MkdirTemp("/tmp", "pg") // a socket's path must be short
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	command := func(name string, args ...string) *exec.Cmd {
		cmd := exec.Command(filepath.Join(filepath.Dir(programs[0]), name), args...)
		if cmd.Dir = dir; os.Geteuid() == 0 { // it refuses to run as root
			const nobody = 65534
			_ = os.Chown(dir, nobody, nobody)
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		}
		return cmd
	}
	if out, err := command("initdb", "--no-sync", "--no-locale", "--auth=trust", "--username=test", "data").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	server := command("postgres", "-D", "data", "-F", "-k", dir, "-h", "")
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGQUIT)
		_ = server.Wait()
	})
	dsn = "user=test dbname=postgres host=" + dir
	db, err := sql.Open("pgx", dsn)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	for deadline := time.Now().Add(2 * time.Minute); db.Ping() != nil; time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("PostgreSQL did not start: ", db.Ping())
		}
	}
	return dsn
}

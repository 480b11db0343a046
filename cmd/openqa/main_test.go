package main

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/openqa-go/openqa/internal/testkit/porttest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"openqa": main,
		"serve":  func() { panic(http.ListenAndServe(os.Getenv("ADDRESS"), http.FileServer(http.Dir(".")))) },
	})
}

func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		Setup:               isolate,
		Cmds:                scriptCommands,
	})
}

var scriptCommands = map[string]func(*testscript.TestScript, bool, []string){
	"exits": exits, "await": await, "checkout": useCheckout, "gone": gone, "withoutgo": withoutGo,
}

// checkout is the root of this repository.
var checkout, _ = filepath.Abs(filepath.Join("..", ".."))

var goEnv = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", append([]string{"env"}, goVariables...)...).Output()
})

var goVariables = []string{"GOCACHE", "GOMODCACHE", "GOPROXY", "GOSUMDB", "GONOSUMDB", "GOTOOLCHAIN", "CGO_ENABLED"}

// isolate gives a script a home of its own and none of the user's variables,
// but this machine's build caches and browser. ADDRESS is a free port.
func isolate(env *testscript.Env) error {
	values, err := goEnv()
	if err != nil {
		return err
	}
	for i, value := range strings.Split(string(values), "\n")[:len(goVariables)] {
		env.Setenv(goVariables[i], value)
	}
	for _, name := range []string{
		"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy", "SSL_CERT_FILE", "SSL_CERT_DIR", "GOGC",
		"OPENQA_BROWSER_PATH", "PLAYWRIGHT_DRIVER_PATH", "PLAYWRIGHT_NODEJS_PATH", "PLAYWRIGHT_BROWSERS_PATH",
	} {
		if value, ok := os.LookupEnv(name); ok {
			env.Setenv(name, value)
		}
	}
	env.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -buildvcs=false") // other compiler flags would miss the cache
	env.Setenv("GORACE", "atexit_sleep_ms=0")
	env.Setenv("CHECKOUT", checkout)
	env.Setenv("OPENQA_WAIT", "30s") // the machine may be busy

	realHome, err := os.UserHomeDir()
	if err != nil {
		return err
	}
	home := filepath.Join(env.WorkDir, ".home")
	env.Setenv("HOME", home)
	cache := ".cache"
	if runtime.GOOS == "darwin" {
		cache = "Library/Caches"
	}
	for _, name := range []string{"ms-playwright-go", "ms-playwright"} {
		shared, link := filepath.Join(realHome, cache, name), filepath.Join(home, cache, name)
		if err := errors.Join(os.MkdirAll(shared, 0o755), os.MkdirAll(filepath.Dir(link), 0o755), os.Symlink(shared, link)); err != nil {
			return err
		}
	}

	env.Setenv("ADDRESS", porttest.Free(env.T().(testing.TB)))
	return nil
}

// exits CODE PROGRAM ARGS... runs a program that must end with that code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// checkout makes the working folder a module that builds against this
// repository, so that scripts share one compiled runtime.
func useCheckout(ts *testscript.TestScript, _ bool, _ []string) {
	const module = "github.com/openqa-go/openqa"
	mod := strings.Replace(ts.ReadFile(filepath.Join(checkout, "go.mod")), module, "example.test/project", 1)
	mod += fmt.Sprintf("\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", module, checkout)
	ts.Check(os.WriteFile(ts.MkAbs("go.mod"), []byte(mod), 0o644))
	ts.Check(os.WriteFile(ts.MkAbs("go.sum"), []byte(ts.ReadFile(filepath.Join(checkout, "go.sum"))), 0o644))
}

// withoutgo leaves on PATH every program but go.
func withoutGo(ts *testscript.TestScript, _ bool, _ []string) {
	dirs := filepath.SplitList(ts.Getenv("PATH"))
	for i, dir := range dirs {
		if _, err := exec.LookPath(filepath.Join(dir, "go")); err != nil {
			continue
		}
		dirs[i] = filepath.Join(ts.Getenv("WORK"), ".path", strconv.Itoa(i))
		entries, err := os.ReadDir(dir)
		ts.Check(errors.Join(err, os.MkdirAll(dirs[i], 0o755)))
		for _, entry := range entries {
			if entry.Name() != "go" {
				ts.Check(os.Symlink(filepath.Join(dir, entry.Name()), filepath.Join(dirs[i], entry.Name())))
			}
		}
	}
	ts.Setenv("PATH", strings.Join(dirs, string(filepath.ListSeparator)))
}

// await REGEXP FILE waits until the file matches.
func await(ts *testscript.TestScript, _ bool, args []string) {
	pattern := regexp.MustCompile("(?m)" + args[0])
	eventually(ts, func() string {
		if text, _ := os.ReadFile(ts.MkAbs(args[1])); !pattern.Match(text) {
			return fmt.Sprintf("%s never matched %s; it holds:\n%s", args[1], args[0], text)
		}
		return ""
	})
}

// gone waits until the script has no temporary file and, where /proc tells, no process.
func gone(ts *testscript.TestScript, _ bool, _ []string) {
	work := ts.Getenv("WORK")
	eventually(ts, func() string {
		left, _ := filepath.Glob(filepath.Join(ts.Getenv("TMPDIR"), "*"))
		processes, _ := filepath.Glob("/proc/[0-9]*")
		for _, process := range processes {
			if dir, _ := os.Readlink(process + "/cwd"); strings.HasPrefix(dir+"/", work+"/") {
				command, _ := os.ReadFile(process + "/cmdline")
				left = append(left, string(bytes.ReplaceAll(command, []byte{0}, []byte(" "))))
			}
		}
		if len(left) > 0 {
			return "left behind:\n" + strings.Join(left, "\n")
		}
		return ""
	})
}

// eventually waits until problem has nothing to say. The limit only ends a test that would hang.
func eventually(ts *testscript.TestScript, problem func() string) {
	for limit := time.Now().Add(2 * time.Minute); problem() != ""; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(limit) {
			ts.Fatalf("%s", problem())
		}
	}
}

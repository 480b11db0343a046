package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
)

// A Check is one finding of Doctor.
type Check struct {
	Name   string
	OK     bool
	Detail string // what was found, or what is wrong
	Fix    string // set when not OK
}

// Doctor says what the machine has of Node.js, the driver and a browser. It
// installs nothing, and opens a page if all seems to be there.
func Doctor(ctx context.Context, o Options) []Check {
	dir, err := driverDir()
	if err != nil {
		return []Check{failedCheck("Driver", err)}
	}
	node := Check{Name: "Node.js", Detail: "not found", Fix: installFix}
	if path := findNode(dir); path != "" {
		version, ok := nodeVersion(path)
		node.Detail = fmt.Sprintf("%s is not version %d or later", path, minNode)
		if ok {
			node = Check{Name: node.Name, OK: true, Detail: version + " at " + path}
		}
	}
	driver := Check{Name: "Driver", Detail: "Playwright " + driverVersion + " is not in " + dir, Fix: installFix}
	if hasDriver(dir) {
		driver = Check{Name: driver.Name, OK: true, Detail: "Playwright " + driverVersion + " in " + dir}
	}
	return []Check{node, driver, checkBrowser(ctx, o, node.OK && driver.OK)}
}

func checkBrowser(ctx context.Context, o Options, canLaunch bool) Check {
	const name = "Browser"
	path, err := Executable(o)
	if o.URL != "" {
		path, err = withoutSecrets(o.URL), nil
	}
	switch {
	case err != nil:
		return failedCheck(name, err)
	case !canLaunch && path == "":
		return Check{Name: name, Detail: o.name() + " was not found", Fix: installFix}
	case !canLaunch:
		return Check{Name: name, OK: true, Detail: path + " (not started, for want of the driver)"}
	}
	pool := NewPool(o)
	defer pool.Close()
	tab, err := pool.NewContext(ctx, ContextOptions{})
	if err != nil {
		return failedCheck(name, err)
	}
	defer tab.Close()
	return Check{Name: name, OK: true, Detail: fmt.Sprintf("%s %s at %s", o.name(), tab.Browser().Version(), cmp.Or(path, "Playwright's download"))}
}

func failedCheck(name string, err error) Check {
	if e, ok := errors.AsType[*NotReadyError](err); ok {
		return Check{Name: name, Detail: e.Problem, Fix: e.Fix}
	}
	return Check{Name: name, Detail: err.Error(), Fix: installFix}
}

package cli

import (
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/openqa-go/openqa/internal/app/dashboard"
	"github.com/openqa-go/openqa/internal/report/report"
)

func serveCommand() *cli.Command {
	return &cli.Command{
		Name:  "serve",
		Usage: "open the dashboard, and serve its REST API",
		Flags: append([]cli.Flag{
			&cli.IntFlag{Name: "port", Aliases: []string{"p"}, Value: 8899, Usage: "listen on `PORT`; 0 takes a free one"},
			&cli.StringFlag{Name: "host", Value: "127.0.0.1", Usage: "listen on `ADDRESS`"},
			&cli.StringSliceFlag{Name: "allow-host", Usage: "also answer to the host name `NAME`"},
			&cli.BoolFlag{Name: "no-open", Usage: "print the address without opening a browser", DisableDefaultText: true},
			&cli.IntFlag{Name: "queue", Value: dashboard.DefaultQueue, Usage: "let `N` runs wait behind the running one"},
			&cli.StringFlag{Name: "webhook", Usage: "post each run's outcome to `URL` [$" + dashboard.WebhookVariable + "]"},
		}, settingFlags("url", "model", "frozen", "headed", "workers", "tests-dir", "output-dir", "report-dir")...),
		Action: serve,
	}
}

func serve(c *cli.Context) error {
	host, port := c.String("host"), c.Int("port")
	switch {
	case c.Args().Present():
		return withCode(exitUsage, errors.New("serve takes no arguments: run it in the project's folder"))
	case port < 0 || port > 65535:
		return withCode(exitUsage, fmt.Errorf("--port must be from 0 to 65535, not %d", port))
	case c.Int("queue") < 0:
		return withCode(exitUsage, errors.New("--queue must be 0 or more"))
	case host == "":
		return withCode(exitUsage, errors.New("--host needs an address, such as 127.0.0.1"))
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	flags := flagVariables(c)
	if c.IsSet("webhook") {
		flags[dashboard.WebhookVariable] = c.String("webhook")
	}
	server, err := dashboard.New(dashboard.Options{Dir: dir, Flags: flags, Hosts: append(c.StringSlice("allow-host"), host), Queue: c.Int("queue")})
	if err != nil {
		return withCode(exitUsage, err)
	}
	listener, err := new(net.ListenConfig).Listen(c.Context, "tcp", net.JoinHostPort(host, strconv.Itoa(port)))
	if err != nil {
		return withCode(exitEnvironment, fmt.Errorf("%w; choose another with --port", err))
	}
	if bound, ok := listener.Addr().(*net.TCPAddr); ok {
		if port = bound.Port; !bound.IP.IsLoopback() {
			fmt.Fprintln(c.App.ErrWriter, "warning: other machines can reach the dashboard over plain HTTP, and whoever has its token can run code as you")
		}
		if bound.IP.IsUnspecified() {
			host = "127.0.0.1"
		}
	}
	address := server.URL(net.JoinHostPort(host, strconv.Itoa(port)))
	fmt.Fprintf(c.App.Writer, "Dashboard: %s\nPress Ctrl-C to stop.\n", address)
	if !c.Bool("no-open") {
		if err := report.OpenInBrowser(address); err != nil { // its request waits in the listener
			fmt.Fprintln(c.App.ErrWriter, "warning:", err)
		}
	}
	return server.Serve(c.Context, listener)
}

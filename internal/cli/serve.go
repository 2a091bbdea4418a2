package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/tabask/tabask"
	"github.com/tabask/tabask/internal/server"
)

const tokenVariable = "TABASK_TOKEN"

type serveFlags struct {
	modelFlags
	address string
	token   string
	hosts   []string
	quiet   bool
	limits  server.Limits
}

func newServeCommand() *cobra.Command {
	flags := serveFlags{ownLessons: true}
	cmd := &cobra.Command{
		Use:   "serve [TABLE...]",
		Short: "Serve a web page and an HTTP API",
		Long: `Serve a web page and an HTTP API, for the tables named and any that are uploaded.

/openapi.json describes the API, and /models/tabask speaks Hugging Face's format
for table questions. What clients teach goes to the lessons file.

An address other than loopback needs a token, from ` + tokenVariable + ` or --token.
Ctrl-C lets the requests under way finish; a second one does not.`,
		Example: "  tabask serve examples/orders.csv",
		RunE:    flags.run,
	}
	flags.addTo(cmd)
	flags.table.addTo(cmd)
	cmd.Flags().StringVar(&flags.address, "addr", "127.0.0.1:8080", "listen on `HOST:PORT`; port 0 takes a free one")
	cmd.Flags().StringVar(&flags.token, "token", "", "require this `TOKEN` of every API request; "+tokenVariable+" keeps it out of the process list")
	cmd.Flags().StringSliceVar(&flags.hosts, "allow-host", nil, "also answer to the host `NAME`; needs a token")
	cmd.Flags().BoolVar(&flags.quiet, "quiet", false, "log only the server's own failures, not every request")
	addLimitFlags(cmd.Flags(), &flags.limits)
	return cmd
}

func (f *serveFlags) run(cmd *cobra.Command, paths []string) error {
	config, err := f.config(cmd)
	if err != nil {
		return err
	}
	// Before the tables, which may take long to read, so that a port in use is reported at once.
	listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", f.address)
	if err != nil {
		return err
	}
	defer listener.Close()
	return f.table.offer(cmd, paths, func(ctx context.Context, tables []*tabask.Table) error {
		config.Tables = tables
		s, err := server.New(config)
		if err != nil {
			return err
		}
		fmt.Fprintln(cmd.ErrOrStderr(), "Serving on", urlOf(listener.Addr().(*net.TCPAddr)))
		return s.Serve(ctx, listener)
	})
}

// config has everything but the tables.
func (f *serveFlags) config(cmd *cobra.Command) (server.Config, error) {
	config := server.Config{Token: cmp.Or(f.token, os.Getenv(tokenVariable)), Hosts: f.hosts, Limits: f.limits}
	host, _, err := net.SplitHostPort(f.address)
	switch {
	case err != nil:
		return config, errors.New("--addr must be a host and a port, such as 127.0.0.1:8080")
	case config.Token == "" && !server.IsLoopback(host):
		return config, fmt.Errorf("other machines could reach %s, so it needs a token: set %s or give --token", f.address, tokenVariable)
	case host != "":
		config.Hosts = append(config.Hosts, host)
	}
	level := slog.LevelInfo
	if f.quiet {
		level = slog.LevelWarn
	}
	config.Log = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: level}))
	config.Model, err = f.load()
	config.Lessons, config.MinConfidence, config.Now = f.options.Lessons, f.options.MinConfidence, f.options.Now
	return config, err
}

// urlOf is where a browser on this machine finds the server.
func urlOf(address *net.TCPAddr) string {
	if address.IP.IsUnspecified() {
		return "http://localhost:" + strconv.Itoa(address.Port)
	}
	return "http://" + address.String()
}

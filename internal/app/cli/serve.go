package cli

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/ada/ada/internal/app/web"
	"github.com/ada/ada/internal/app/worker"
	"github.com/ada/ada/internal/engine/analysis"
)

func init() { commands = append(commands, serveCommand) }

func serveCommand(*outcome) *cobra.Command {
	var (
		addr   string
		limit  limits
		config = web.Config{QueueMemory: 256 << 20, UploadTimeout: 10 * time.Second}
	)
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the web page and its HTTP API",
		Long: `Serve a web page that checks models and draws the results, and its HTTP API. Both work offline.

It listens on this machine only, unless --addr says otherwise: it has no login.
Ctrl-C or SIGTERM lets the checks that it has accepted end; a second one stops it at once.`,
		Example: `  ada serve
  ada serve --addr 127.0.0.1:9000 --jobs 4 --timeout 10s`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if config.Jobs < 0 || config.Queue < 0 || config.MaxStates < 1 {
				return usagef("--jobs and --queue can't be negative, and --max-states must be 1 or more")
			}
			if config.QueueMemory == 0 {
				return usagef("--queue-memory must be 1MB or more")
			}
			config.Jobs = cmp.Or(config.Jobs, runtime.GOMAXPROCS(0))
			config.Timeout, config.Memory, config.Log = limit.timeout, int64(limit.memory), cmd.ErrOrStderr()
			return serve(cmd, addr, config)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&addr, "addr", "127.0.0.1:8080", "`host:port` to listen on, or only a port; port 0 takes a free one")
	flags.IntVarP(&config.Jobs, "jobs", "j", 0, "`number` of checks at a time (default: one a core)")
	flags.IntVar(&config.Queue, "queue", 32, "`number` of requests that may wait; further ones get status 429")
	flags.Var((*worker.Bytes)(&config.QueueMemory), "queue-memory", "the size of all requests that arrive, wait or run; further ones get status 429")
	flags.Var((*seconds)(&config.UploadTimeout), "upload-timeout", "the longest pause in a request, after which it gets status 408; 0 is none")
	limit.addTo(cmd, "check")
	flags.IntVar(&config.MaxStates, "max-states", analysis.DefaultMaxStates, "`number` of markings for one check, past which the answer is unknown")
	return cmd
}

func serve(cmd *cobra.Command, addr string, config web.Config) error {
	if !strings.Contains(addr, ":") && addr != "" && strings.Trim(addr, "0123456789") == "" {
		addr = "127.0.0.1:" + addr
	}
	if _, _, err := net.SplitHostPort(addr); err != nil {
		return usagef("--addr is host:port, as in 127.0.0.1:8080, not %q", addr)
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return fmt.Errorf("%w; --addr sets another address", err)
	}
	ctx := cmd.Context()
	drainOnSignal(ctx)
	local, err := netip.ParseAddrPort(listener.Addr().String())
	if err != nil {
		return err
	}
	config.AnyHost = !local.Addr().IsLoopback()
	if config.AnyHost {
		fmt.Fprintf(config.Log, "warning: ada has no login, so anyone who can reach %s can run checks on this machine\n", local)
	}
	if local.Addr().IsUnspecified() {
		local = netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), local.Port())
	}
	// The collector would let the heap grow to twice the requests that wait. The checks have processes of their own.
	debug.SetMemoryLimit(config.QueueMemory + 128<<20)
	handler := web.New(config)
	defer handler.Close()
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	fmt.Fprintf(cmd.OutOrStdout(), "ada is at http://%s/\n", local)
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		fmt.Fprintln(config.Log, "stopping once the checks that are under way have ended; Ctrl-C again stops at once")
		return server.Shutdown(context.WithoutCancel(ctx))
	}
}

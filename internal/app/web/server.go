// Package web is the page that shows results as a picture: served with its HTTP API, or saved as one file.
package web

import (
	"crypto/rand"
	"crypto/sha256"
	"embed"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/ada/ada/internal/app/worker"
	"github.com/ada/ada/schemas"
)

//go:embed openapi.json page/*.html page/*.css page/*.js page/*.svg page/third_party/*.js page/third_party/LICENSE*
var files embed.FS

// Config holds a server's limits.
type Config struct {
	Jobs          int           // checks at a time
	Queue         int           // requests that may wait for their turn
	QueueMemory   int64         // bytes of the requests that arrive, wait or run
	UploadTimeout time.Duration // of a pause in a request's body; 0 is none
	Timeout       time.Duration
	Memory        int64 // bytes for one check; 0 is a share of the machine's
	MaxStates     int
	AnyHost       bool      // it listens beyond loopback, under names that it can't know
	Log           io.Writer // for faults that are not the client's
}

// Server answers the page and the API. It opens no file that a request names.
type Server struct {
	config   Config
	pool     *worker.Pool
	places   chan struct{}       // one for each request that runs or waits
	turns    chan struct{}       // one for each that runs
	room     *semaphore.Weighted // Config.QueueMemory
	decoding sync.Mutex          // large bodies are decoded one at a time
	routes   map[string]route
}

type route struct {
	method string
	handle http.HandlerFunc
}

// New returns a server, which starts its workers as it needs them.
func New(config Config) *Server {
	s := &Server{
		config: config, pool: worker.NewPool(config.Jobs, config.Memory), room: semaphore.NewWeighted(config.QueueMemory),
		places: make(chan struct{}, config.Jobs+config.Queue), turns: make(chan struct{}, config.Jobs),
	}
	s.routes = map[string]route{
		"/api/v1/check":              {http.MethodPost, queued(s, s.check)},
		"/api/v1/check-all":          {http.MethodPost, queued(s, s.checkAll)},
		"/api/v1/repair":             {http.MethodPost, queued(s, s.repair)},
		"/api/v1/replay":             {http.MethodPost, queued(s, s.replay)},
		"/api/v1/monitor":            {http.MethodPost, queued(s, s.monitor)},
		"/api/v1/recognise":          {http.MethodPost, s.recognise},
		"/api/v1/repair.schema.json": {http.MethodGet, file(schemas.FS, "repair.schema.json")},
		"/api/v1/hyper":              {http.MethodPost, queued(s, s.hyper)},
		"/api/v1/info":               {http.MethodPost, queued(s, s.info)},
		"/api/v1/examples":           {http.MethodGet, s.examples},
		"/api/v1/openapi.json":       {http.MethodGet, file(files, "openapi.json")},
		"/api/v1/result.schema.json": {http.MethodGet, file(schemas.FS, "result.schema.json")},
		"/healthz":                   {http.MethodGet, func(w http.ResponseWriter, _ *http.Request) { reply(w, http.StatusOK, []byte(`{"status":"ok"}`+"\n")) }},
	}
	return s
}

// Close ends the workers.
func (s *Server) Close() { s.pool.Close() }

// basePolicy is what the page and the saved report both forbid.
const basePolicy = "default-src 'none'; base-uri 'none'; form-action 'none'"

// Graphviz is WebAssembly, which needs 'wasm-unsafe-eval'. That allows no eval of JavaScript.
const pagePolicy = basePolicy + "; script-src 'self' 'wasm-unsafe-eval'; img-src 'self'; connect-src 'self'; frame-ancestors 'none'; style-src 'self'"

// serveIndex lets CodeMirror add its style sheet, by a nonce.
func serveIndex(w http.ResponseWriter, _ *http.Request) {
	nonce := rand.Text()
	w.Header().Set("Content-Security-Policy", pagePolicy+" 'nonce-"+nonce+"'")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	send(w, []byte(strings.Replace(asset("page/index.html"), "{{.Nonce}}", nonce, 1)))
}

func serveLicences(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	send(w, []byte(asset("page/third_party/LICENSE-viz")+"\n"+asset("page/third_party/LICENSE")))
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", pagePolicy)
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-cache")
	found, ok := s.route(r.URL.Path)
	switch {
	case !s.config.AnyHost && !isLoopbackName(r.Host):
		refuse(w, http.StatusForbidden, "the host %.80q is refused; use 127.0.0.1 or localhost", r.Host)
	case !isSameOrigin(r):
		refuse(w, http.StatusForbidden, "requests from other origins are refused")
	case !ok:
		refuse(w, http.StatusNotFound, "nothing is at %.80q; /api/v1/openapi.json lists the routes", r.URL.Path)
	case r.Method != found.method && (r.Method != http.MethodHead || found.method != http.MethodGet):
		header.Set("Allow", found.method)
		refuse(w, http.StatusMethodNotAllowed, "%s takes %s", r.URL.Path, found.method)
	default:
		found.handle(w, r)
	}
}

func (s *Server) route(path string) (route, bool) {
	if found, ok := s.routes[path]; ok {
		return found, true
	}
	switch path {
	case "/", "/index.html":
		return route{http.MethodGet, serveIndex}, true
	case "/licences.txt":
		return route{http.MethodGet, serveLicences}, true
	case "/wording.json":
		return route{http.MethodGet, serveWording}, true
	}
	info, err := fs.Stat(files, "page"+path)
	return route{http.MethodGet, file(files, "page"+path)}, err == nil && !info.IsDir() && "page"+path != reportFrame
}

// file has an ETag, by which a browser keeps a library and its compiled code from one visit to the next.
func file(in fs.FS, name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		data, _ := fs.ReadFile(in, name) // ServeFileFS tells of a failure
		w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(data)))
		http.ServeFileFS(w, r, in, name)
	}
}

// isLoopbackName keeps out a site whose own name has been pointed at this machine.
func isLoopbackName(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	address, err := netip.ParseAddr(name)
	return err == nil && address.IsLoopback() || strings.EqualFold(name, "localhost")
}

func isSameOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	return origin == "" || strings.EqualFold(origin, "http://"+r.Host) || strings.EqualFold(origin, "https://"+r.Host)
}

// Package server is the HTTP side of `tabask serve`: a JSON API over the Go API, Hugging Face's format for
// table questions, and the page. It opens no file and no connection on behalf of a request.
package server

import (
	"cmp"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/tabask/tabask"
	"github.com/tabask/tabask/internal/page"
)

// Config is what a server works with. Only Model is required.
type Config struct {
	Model *tabask.Model
	// Tables can't be removed by a request. The caller closes them.
	Tables []*tabask.Table
	// Lessons are shared by all clients. By default they are kept in memory.
	Lessons *tabask.Lessons
	// MinConfidence and Now are as in [tabask.Options]. A request may set its own confidence.
	MinConfidence *float64
	Now           time.Time
	// Token, if set, must come with every request to the API.
	Token string
	// Hosts are the names that the server answers to, besides localhost and its own address. They need a Token.
	Hosts  []string
	Limits Limits
	// Log hears of each request's route, status and time, and of nothing that a client sent.
	Log *slog.Logger
}

// Server is an [http.Handler].
type Server struct {
	model   *tabask.Model
	options tabask.Options
	limits  Limits
	guard   guard
	log     *slog.Logger
	shelf   *shelf
	routes  *http.ServeMux
	// description is what /openapi.json serves.
	description *huma.OpenAPI

	requests, workers, queries, uploads slots
}

// New makes a server, which listens nowhere yet.
func New(config Config) (*Server, error) {
	if config.Model == nil {
		return nil, errors.New("a server needs a model")
	}
	limits, err := config.Limits.orDefaults()
	if err != nil {
		return nil, err
	}
	guard, err := newGuard(config.Token, config.Hosts)
	if err != nil {
		return nil, err
	}
	s := &Server{
		model:    config.Model,
		options:  tabask.Options{Lessons: cmp.Or(config.Lessons, tabask.NewLessons()), MinConfidence: config.MinConfidence, Now: config.Now},
		limits:   limits,
		guard:    guard,
		log:      cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		shelf:    newShelf(config.Tables, limits),
		routes:   http.NewServeMux(),
		requests: make(slots, limits.Requests),
		workers:  make(slots, workerCount()),
		queries:  make(slots, workerCount()),
		uploads:  make(slots, uploadsAtOnce),
	}
	s.addOperations()
	s.routes.Handle("/", page.Handler())
	return s, nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	response := &response{ResponseWriter: w}
	defer s.finish(response, r, time.Now())
	setSafeHeaders(w.Header())
	forAPI := strings.HasPrefix(r.URL.Path, "/api/") || strings.HasPrefix(r.URL.Path, "/models/")
	if err := s.guard.check(r, forAPI); err != nil {
		writeProblem(response, err)
		return
	}
	if forAPI {
		w.Header().Set("Cache-Control", "no-store")
	}
	if forAPI && r.URL.Path != healthPath {
		if !s.requests.tryTake() {
			writeProblem(response, s.limits.busy())
			return
		}
		defer s.requests.release()
	}
	s.routes.ServeHTTP(response, r)
}

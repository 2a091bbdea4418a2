package server

import (
	"cmp"
	"log/slog"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/danielgtaylor/huma/v2"
)

// response remembers the status that was sent.
type response struct {
	http.ResponseWriter
	status int
}

func (r *response) WriteHeader(status int) {
	r.status = cmp.Or(r.status, status)
	r.ResponseWriter.WriteHeader(status)
}

// Unwrap lets deadlines reach the connection.
func (r *response) Unwrap() http.ResponseWriter { return r.ResponseWriter }

// finish is deferred. It logs the route's pattern, since a path, like an error, may quote what the client sent.
func (s *Server) finish(w *response, r *http.Request, start time.Time) {
	if recover() != nil {
		if err := s.crashed(); w.status == 0 {
			writeProblem(w, err)
		}
	}
	status, level := cmp.Or(w.status, http.StatusOK), slog.LevelInfo
	if status >= http.StatusInternalServerError {
		level = slog.LevelError
	}
	s.log.LogAttrs(r.Context(), level, "request",
		slog.String("route", cmp.Or(r.Pattern, "refused")), slog.Int("status", status), slog.Duration("time", time.Since(start).Round(time.Microsecond)))
}

// crashed logs where a recovered panic happened. It leaves out the panic's value, which may quote a cell.
func (s *Server) crashed() error {
	s.log.Error("panic", "stack", string(debug.Stack()))
	return huma.Error500InternalServerError("tabask met a fault of its own; the server's log says where")
}

package server

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/tabask/tabask"
)

// statusClientGone is nginx's status for a client that left before its reply. Only the log sees it.
const statusClientGone = 499

// problemOf gives an error of the Go API its status.
func problemOf(err error) error {
	if _, ok := errors.AsType[huma.StatusError](err); ok {
		return err
	}
	isAny := func(causes ...error) bool {
		for _, cause := range causes {
			if errors.Is(err, cause) {
				return true
			}
		}
		return false
	}
	status := http.StatusInternalServerError
	switch {
	case isAny(tabask.ErrEmptyQuestion, tabask.ErrLongQuestion, tabask.ErrNoSuchReading, tabask.ErrBadTeaching):
		status = http.StatusUnprocessableEntity
	case isAny(tabask.ErrUnordered, tabask.ErrTableChanged):
		status = http.StatusConflict
	case isAny(tabask.ErrTimeout):
		status = http.StatusRequestTimeout
	case isAny(tabask.ErrUnreachable, tabask.ErrConnectionLost, tabask.ErrAccessDenied, tabask.ErrNoTable):
		status = http.StatusBadGateway
	}
	return huma.NewError(status, err.Error())
}

// interrupted says why a request's context has ended.
func interrupted(ctx context.Context, limit time.Duration) error {
	switch cause := context.Cause(ctx); {
	case errors.Is(cause, context.DeadlineExceeded):
		return tooLate(limit)
	case errors.Is(cause, errStopping):
		return huma.Error503ServiceUnavailable(cause.Error())
	}
	return huma.NewError(statusClientGone, "the client has gone")
}

// writeProblem is for a request that does not reach huma.
func writeProblem(w http.ResponseWriter, err error) {
	if extra, ok := errors.AsType[huma.HeadersError](err); ok {
		maps.Copy(w.Header(), extra.GetHeaders())
	}
	problem, _ := errors.AsType[huma.StatusError](problemOf(err))
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(problem.GetStatus())
	_ = json.NewEncoder(w).Encode(problem) // it fails only if the client has gone
}

// spellOutProblem replaces huma's "validation failed" with what failed, and drops its echo of the request.
func spellOutProblem(_ huma.Context, _ string, body any) (any, error) {
	problem, ok := body.(*huma.ErrorModel)
	if !ok || len(problem.Errors) == 0 {
		return body, nil
	}
	const maxFaults = 5
	problem.Errors = problem.Errors[:min(len(problem.Errors), maxFaults)]
	var faults []string
	for _, fault := range problem.Errors {
		fault.Value = nil
		faults = append(faults, strings.TrimPrefix(fault.Location+": "+fault.Message, ": "))
	}
	problem.Detail = strings.Join(faults, "; ")
	return problem, nil
}

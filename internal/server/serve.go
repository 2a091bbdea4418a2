package server

import (
	"context"
	"errors"
	"net"
	"net/http"
	"time"
)

const (
	// grace is how long requests have to finish once the server is stopping. Docker waits 10 s before it kills.
	grace = 8 * time.Second
	// farewell is how long those that are then cut off have to say so, and to cancel their queries.
	farewell = time.Second

	headerTime     = 10 * time.Second
	idleTime       = 2 * time.Minute
	maxHeaderBytes = 64 << 10
)

var errStopping = errors.New("the server is stopping")

// Serve answers requests until ctx ends, and then lets those under way finish. It closes the listener.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	return s.serve(ctx, listener, grace)
}

func (s *Server) serve(ctx context.Context, listener net.Listener, grace time.Duration) error {
	defer listener.Close()
	if s.guard.token == nil && !IsLoopback(hostName(listener.Addr().String())) {
		return errors.New("an address other than loopback needs a token")
	}
	requests, cutOff := context.WithCancelCause(context.WithoutCancel(ctx))
	defer cutOff(errStopping)
	server := &http.Server{
		Handler: s, BaseContext: func(net.Listener) context.Context { return requests },
		MaxHeaderBytes: maxHeaderBytes, ReadHeaderTimeout: headerTime, IdleTimeout: idleTime,
		// These end a client that stalls. A request's own limits come first, and give it a reply.
		ReadTimeout: s.limits.Time, WriteTimeout: s.limits.UploadTime + 3*s.limits.Time,
	}
	defer server.Close()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	s.log.Info("stopping")
	defer time.AfterFunc(grace, func() { cutOff(errStopping) }).Stop()
	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace+farewell)
	defer cancel()
	if server.Shutdown(patience) != nil {
		s.log.Warn("closed the connections that were still busy")
	}
	return nil
}

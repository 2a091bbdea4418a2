package database

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
)

// What can go wrong with a database. Errors wrap these, and never a driver's own, which may hold a password.
var (
	ErrUnreachable = errors.New("can't connect")
	ErrLost        = errors.New("the connection was lost")
	ErrDenied      = errors.New("access is denied")
	ErrNoTable     = errors.New("no such table")
	ErrTimeout     = errors.New("the time limit was reached")
	ErrChanged     = errors.New("the table's columns have changed")
)

// explain turns a driver's error into one line. A fault of the network is put down to broken.
func (db *DB) explain(ctx context.Context, err, broken error) error {
	message, kind := db.classify(err)
	var network *net.OpError
	switch {
	case errors.Is(context.Cause(ctx), ErrTimeout) || errors.Is(kind, ErrTimeout):
		return fmt.Errorf("%s: %w: a query was stopped after %v; --timeout allows more", db.place, ErrTimeout, db.options.Timeout)
	case ctx.Err() != nil:
		return ctx.Err()
	case message != "":
	case errors.As(err, &network):
		message, kind = network.Err.Error(), broken
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, driver.ErrBadConn):
		message, kind = "the server closed it", broken
	case errors.Is(broken, ErrUnreachable):
		message, kind = err.Error(), broken
	default:
		message = err.Error()
	}
	if message = db.secrets.hide(message); kind == nil {
		return fmt.Errorf("%s: %s", db.place, message)
	}
	return fmt.Errorf("%s: %w: %s", db.place, kind, message)
}

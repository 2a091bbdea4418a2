package server

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/dustin/go-humanize"

	"github.com/tabask/tabask"
)

const (
	maxJSONBytes = 1 << 20
	// maxInlineBytes bounds a request that carries its table as JSON, and is held whole in memory.
	maxInlineBytes = 8 << 20
	// unpackedShare is how many times its upload limit a compressed file may unpack to.
	unpackedShare = 4
	// uploadsAtOnce is small since reading one file uses every core. The others wait their turn.
	uploadsAtOnce = 4
)

// Limits bound what clients can make a server do. A zero field has its value in [DefaultLimits].
type Limits struct {
	// UploadBytes is the size of one file.
	UploadBytes int64
	// Tables is how many uploaded tables are held, and Cells how many cells they have in all.
	Tables int
	Cells  int64
	// Requests is how many requests may be under way, working or waiting their turn.
	Requests int
	// Time is how long a request may take, and UploadTime how long a file may take to arrive.
	Time, UploadTime time.Duration
}

// DefaultLimits have room for a file of two million orders, and for several dozen busy clients.
func DefaultLimits() Limits {
	return Limits{UploadBytes: 256 << 20, Tables: 64, Cells: 100_000_000, Requests: 128, Time: time.Minute, UploadTime: 5 * time.Minute}
}

func (l Limits) orDefaults() (Limits, error) {
	if l.UploadBytes < 0 || l.Tables < 0 || l.Cells < 0 || l.Requests < 0 || l.Time < 0 || l.UploadTime < 0 {
		return l, errors.New("a limit can't be negative")
	}
	d := DefaultLimits()
	return Limits{
		UploadBytes: cmp.Or(l.UploadBytes, d.UploadBytes), Tables: cmp.Or(l.Tables, d.Tables), Cells: cmp.Or(l.Cells, d.Cells),
		Requests: cmp.Or(l.Requests, d.Requests), Time: cmp.Or(l.Time, d.Time), UploadTime: cmp.Or(l.UploadTime, d.UploadTime),
	}, nil
}

// forFiles keeps the formats that are parsed whole, into trees 25 and 75 times their size, under a gigabyte.
func (l Limits) forFiles() tabask.Limits {
	return tabask.Limits{
		Bytes: l.UploadBytes, UnpackedBytes: max(l.UploadBytes, unpackedShare*l.UploadBytes), Cells: l.Cells,
		MarkupBytes: 32 << 20, MarkdownBytes: 8 << 20,
	}
}

func (l Limits) busy() error {
	return huma.ErrorWithHeaders(
		huma.Error429TooManyRequests(fmt.Sprintf("the server is at its limit of %d requests at once; try again shortly", l.Requests)),
		http.Header{"Retry-After": {"1"}})
}

func tooLate(limit time.Duration) error {
	return huma.NewError(http.StatusRequestTimeout, fmt.Sprintf("the request took longer than the limit of %s", limit))
}

func (l Limits) tooLarge() error {
	return huma.NewError(http.StatusRequestEntityTooLarge, "the file's size is past the limit of "+humanize.IBytes(uint64(l.UploadBytes)))
}

package cli

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"

	"github.com/tabask/tabask/internal/server"
)

func addLimitFlags(flags *pflag.FlagSet, l *server.Limits) {
	d := server.DefaultLimits()
	add := func(name, usage string, fallback any, set func(string) error) {
		flags.Func(name, fmt.Sprintf("%s (default %v)", usage, fallback), set)
	}
	add("max-upload", "refuse a file larger than `SIZE`", humanize.IBytes(uint64(d.UploadBytes)), positive(&l.UploadBytes, parseSize, "a size such as 500MB"))
	add("max-tables", "hold at most `N` uploaded tables", d.Tables, positive(&l.Tables, strconv.Atoi, "a whole number"))
	add("max-cells", "hold at most `N` uploaded cells in all", d.Cells, positive(&l.Cells, parseCount, "a whole number"))
	add("max-requests", "take at most `N` requests at once", d.Requests, positive(&l.Requests, strconv.Atoi, "a whole number"))
	add("max-time", "give up on a request after `TIME`", d.Time, positive(&l.Time, time.ParseDuration, "a time such as 30s"))
	add("max-upload-time", "give up on an upload after `TIME`", d.UploadTime, positive(&l.UploadTime, time.ParseDuration, "a time such as 10m"))
}

// positive refuses 0, which the server would take for its default and a user might mean as none or as no limit.
func positive[T ~int | ~int64](limit *T, parse func(string) (T, error), kind string) func(string) error {
	return func(value string) (err error) {
		if *limit, err = parse(value); err != nil || *limit <= 0 {
			return errors.New("it must be " + kind + ", above 0")
		}
		return nil
	}
}

func parseCount(value string) (int64, error) { return strconv.ParseInt(value, 10, 64) }

func parseSize(value string) (int64, error) {
	size, err := humanize.ParseBytes(value)
	return int64(size), err
}

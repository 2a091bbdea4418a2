package cli

import (
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
)

// readingBar shows how much of a table has been read. A quick read shows nothing.
type readingBar struct {
	out      io.Writer
	showFrom time.Time
	bar      *progressbar.ProgressBar
}

func newReadingBar(out io.Writer) *readingBar {
	return &readingBar{out: out, showFrom: time.Now().Add(time.Second / 4)}
}

// update takes a total of -1 as unknown, and then counts bytes.
func (r *readingBar) update(done, total int64) {
	if r.bar == nil {
		if time.Now().Before(r.showFrom) || total == 0 {
			return
		}
		r.bar = progressbar.NewOptions64(total,
			progressbar.OptionSetWriter(r.out),
			progressbar.OptionSetDescription("reading"),
			progressbar.OptionShowBytes(total < 0),
			progressbar.OptionSetSpinnerChangeInterval(0), // or it would be drawn from a goroutine of its own
			progressbar.OptionThrottle(time.Second/10),
		)
	}
	if total > 0 {
		done = min(done, total-1) // a finished bar can't be cleared, and the columns are still to be typed
	}
	_ = r.bar.Set64(done) // a bar that can't be drawn is no reason to stop reading
}

func (r *readingBar) clear() {
	if r.bar != nil {
		_ = r.bar.Clear()
	}
}

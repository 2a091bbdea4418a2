package cli

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// progress reports training: a line for each finished epoch and, on a
// terminal, a bar for the current one.
type progress struct {
	out     io.Writer
	showBar bool

	mu      sync.Mutex
	bar     *progressbar.ProgressBar
	started time.Time // when the current epoch began
}

func newProgress(out io.Writer) *progress {
	return &progress{out: out, showBar: isTerminal(out), started: time.Now()}
}

func (p *progress) update(epoch, done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if done >= total {
		p.clear()
		fmt.Fprintf(p.out, "epoch %d: %s in %s\n", epoch, plural(total, "example"), time.Since(p.started).Round(time.Second/10))
		p.started = time.Now()
		return
	}
	if !p.showBar {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(p.out),
			progressbar.OptionSetDescription(fmt.Sprintf("epoch %d", epoch)),
			progressbar.OptionShowCount(),
			progressbar.OptionThrottle(time.Second/10),
		)
	}
	_ = p.bar.Set(done) // a bar that can't be drawn is no reason to stop training
}

// clear takes the bar off the screen.
func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}

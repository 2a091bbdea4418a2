package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2/maybe"

	"github.com/tabask/tabask"
)

// chartFile is where --chart saves an answer's chart. Its path is empty without that flag.
type chartFile struct {
	path   string
	format tabask.ChartFormat
}

func (c *chartFile) set(path string) error {
	c.path, c.format = path, tabask.ChartFormat(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
	if c.format != tabask.SVG && c.format != tabask.PNG {
		return errors.New("it must end in .svg or .png")
	}
	return nil
}

// check refuses to replace anything but an image, and the table even if it looks like one.
func (c *chartFile) check(tablePath string, stdin io.Reader) error {
	if c.path == "" {
		return nil
	}
	old, err := os.Stat(c.path)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(filepath.Dir(c.path)); err != nil {
			return fmt.Errorf("--chart: there is no folder %s", filepath.Dir(c.path))
		}
		return nil
	} else if err != nil {
		return err
	}
	table, err := os.Stat(tablePath)
	if file, ok := stdin.(*os.File); ok && tablePath == "-" {
		table, err = file.Stat()
	}
	if err == nil && os.SameFile(old, table) {
		return fmt.Errorf("--chart would overwrite the table itself: %s", c.path)
	}
	if !old.Mode().IsRegular() || old.Size() > 0 && !holdsImage(c.path) {
		return fmt.Errorf("--chart would overwrite %s, which is not an image", c.path)
	}
	return nil
}

func holdsImage(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 4<<10))
	return bytes.Contains(start, []byte("<svg")) || strings.HasPrefix(http.DetectContentType(start), "image/")
}

// save leaves an older file whole unless the new one is.
func (c *chartFile) save(reading *tabask.Reading) error {
	if c.path == "" {
		return nil
	}
	var image bytes.Buffer
	if err := reading.WriteChart(&image, c.format); err != nil {
		return err
	}
	return maybe.WriteFile(c.path, image.Bytes(), 0o644)
}

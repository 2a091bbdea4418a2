package reproduce

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// journal is a folder with a file for each finished run, so that runs may be
// interrupted, and several processes may share it.
type journal string

// openJournal makes the folder, which is under the user's cache folder if none is named.
func openJournal(folder string) (journal, error) {
	if folder == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("name a work folder: %w", err)
		}
		folder = filepath.Join(cache, "tabask", "reproduce")
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return "", err
	}
	// A folder that can't be written should fail now, and not after the first long run.
	probe, err := os.CreateTemp(folder, ".probe-*")
	if err != nil {
		return "", err
	}
	return journal(folder), errors.Join(probe.Close(), os.Remove(probe.Name()))
}

type journalEntry[Settings, Result any] struct {
	Settings Settings `json:"settings"`
	Result   *Result  `json:"result"`
}

// remember gives the result that was saved for the settings, or else calls run and saves its result.
// The settings must hold, as JSON, all that the result depends on. A damaged entry is run again.
func remember[Settings, Result any](j journal, name string, settings Settings, run func() (Result, error)) (result Result, err error) {
	key, err := json.Marshal(settings)
	if err != nil {
		return result, err
	}
	path := filepath.Join(string(j), fmt.Sprintf("%s-%.8x.json", name, sha256.Sum256(key)))
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return result, err
	}
	var saved journalEntry[Settings, Result]
	if json.Unmarshal(data, &saved) == nil && saved.Result != nil {
		return *saved.Result, nil
	}
	if result, err = run(); err != nil {
		return result, err
	}
	if data, err = json.Marshal(journalEntry[Settings, Result]{settings, &result}); err != nil {
		return result, err
	}
	return result, maybe.WriteFile(path, append(data, '\n'), 0o666)
}

// fingerprint identifies files by their contents, wherever they are. It skips an empty path.
func fingerprint(paths ...string) (string, error) {
	var sums []byte
	for _, path := range paths {
		if path == "" {
			continue
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		sum := sha256.Sum256(data)
		sums = append(sums, sum[:]...)
	}
	return fmt.Sprintf("%x", sha256.Sum256(sums)), nil
}

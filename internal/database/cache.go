package database

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2/maybe"
)

const (
	// cacheFormat changes whenever a survey's meaning does.
	cacheFormat = 1
	// maxAge bounds how far a survey's estimates drift. No answer rests on it.
	maxAge = 7 * 24 * time.Hour
)

// cacheFile is where a table's survey is kept, or empty. It only saves time, so its faults are no errors.
type cacheFile string

func (db *DB) cacheFor(table string) cacheFile {
	if db.options.CacheDir == "" {
		return ""
	}
	key := sha256.Sum256(fmt.Appendf(nil, "%d %q %q", cacheFormat, db.identity, table))
	return cacheFile(filepath.Join(db.options.CacheDir, fmt.Sprintf("%x.survey", key[:16])))
}

func (f cacheFile) load() *survey {
	data, err := os.ReadFile(string(f))
	if err != nil || len(data) < sha256.Size || sha256.Sum256(data[sha256.Size:]) != [sha256.Size]byte(data) {
		return nil
	}
	var s survey
	if gob.NewDecoder(bytes.NewReader(data[sha256.Size:])).Decode(&s) != nil || time.Since(s.Taken) > maxAge {
		return nil
	}
	return &s
}

func (f cacheFile) save(s *survey) {
	var data bytes.Buffer
	if f == "" || gob.NewEncoder(&data).Encode(s) != nil || os.MkdirAll(filepath.Dir(string(f)), 0o700) != nil {
		return
	}
	sum := sha256.Sum256(data.Bytes())
	_ = maybe.WriteFile(string(f), append(sum[:], data.Bytes()...), 0o600)
}

package server

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/dustin/go-humanize"

	"github.com/tabask/tabask"
)

// heldTable is a table with the id that requests know it by.
type heldTable struct {
	*tabask.Table
	id       string
	uploaded bool
}

// shelf holds the tables, oldest first. When it is full it refuses: it never drops a table that someone may be using.
type shelf struct {
	limits Limits
	mu     sync.RWMutex
	tables []heldTable
}

var notInID = regexp.MustCompile(`[^a-z0-9_]+`)

// newShelf names the served tables after themselves, so that their ids outlast a restart.
func newShelf(served []*tabask.Table, limits Limits) *shelf {
	s := &shelf{limits: limits}
	for _, t := range served {
		stem := cmp.Or(strings.Trim(notInID.ReplaceAllString(strings.ToLower(t.Name()), "-"), "-"), "table")
		id := stem
		for n := 2; s.index(id) >= 0; n++ {
			id = fmt.Sprintf("%s-%d", stem, n)
		}
		s.tables = append(s.tables, heldTable{Table: t, id: id})
	}
	return s
}

func (s *shelf) index(id string) int {
	return slices.IndexFunc(s.tables, func(t heldTable) bool { return t.id == id })
}

func noSuchTable() error {
	return huma.Error404NotFound("no table has this id; an uploaded table is gone once it is removed or the server stops")
}

func (s *shelf) list() []heldTable {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return slices.Clone(s.tables)
}

func (s *shelf) find(id string) (heldTable, error) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if i := s.index(id); i >= 0 {
		return s.tables[i], nil
	}
	return heldTable{}, noSuchTable()
}

// add gives a random id, which can't come to mean another table after a restart.
func (s *shelf) add(t *tabask.Table) (heldTable, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.fits(cellCount(t)); err != nil {
		return heldTable{}, err
	}
	held := heldTable{Table: t, id: strings.ToLower(rand.Text()[:12]), uploaded: true}
	s.tables = append(s.tables, held)
	return held, nil
}

// checkRoom spares reading a file that could not be kept.
func (s *shelf) checkRoom() error {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.fits(1)
}

func (s *shelf) fits(cells int64) error {
	uploads := 0
	for _, t := range s.tables {
		if t.uploaded {
			uploads, cells = uploads+1, cells+cellCount(t.Table)
		}
	}
	switch {
	case uploads >= s.limits.Tables:
		return huma.Error409Conflict(fmt.Sprintf("the server holds its limit of %d uploaded tables; remove one first", s.limits.Tables))
	case cells > s.limits.Cells:
		return huma.Error409Conflict(fmt.Sprintf("the uploaded tables would be past the limit of %s cells in all; remove one first", humanize.Comma(s.limits.Cells)))
	}
	return nil
}

func cellCount(t *tabask.Table) int64 { return int64(t.Len()) * int64(len(t.Columns())) }

func (s *shelf) remove(id string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := s.index(id)
	switch {
	case i < 0:
		return noSuchTable()
	case !s.tables[i].uploaded:
		return huma.Error403Forbidden("only an uploaded table can be removed")
	}
	s.tables = slices.Delete(s.tables, i, i+1)
	return nil
}

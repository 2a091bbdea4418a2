package mcp

import (
	"encoding/json"
	"fmt"
	"strings"
)

// These keep a result to some thousands of an assistant's tokens.
const (
	maxRows       = 100
	maxRowBytes   = 8 << 10
	previewRows   = 5 // of a reading that is not the answer
	previewBytes  = 1 << 10
	maxCellRunes  = 1000
	maxCells      = 20
	maxNames      = 30
	maxNameRunes  = 80
	maxColumns    = 100
	maxColumnSize = 16 << 10
)

// cut says which part of a list a result holds.
type cut struct {
	Offset int    `json:"offset" jsonschema:"how many were skipped"`
	Count  int    `json:"count" jsonschema:"how many are given"`
	Total  int    `json:"total" jsonschema:"how many there are"`
	Note   string `json:"note"`
}

// page takes items from offset on, each as shorten gives it, while they fit in a count and a size as JSON.
// It takes at least one. The cut is nil if it took them all.
func page[T any](items []T, noun string, offset, maxCount, maxBytes int, shorten func(T) T) ([]T, *cut, error) {
	if offset < 0 || offset > 0 && offset >= len(items) {
		return nil, nil, fmt.Errorf("offset must be from 0 to %d, as the number of %s is %d", max(len(items)-1, 0), noun, len(items))
	}
	taken := []T{}
	for _, item := range items[offset:min(len(items), offset+maxCount)] {
		item = shorten(item)
		encoded, err := json.Marshal(item)
		if err != nil {
			return nil, nil, err
		}
		if maxBytes -= len(encoded); maxBytes < 0 && len(taken) > 0 {
			break
		}
		taken = append(taken, item)
	}
	if len(taken) == len(items) {
		return taken, nil, nil
	}
	note := fmt.Sprintf("Only %s %d to %d of %d are given.", noun, offset+1, offset+len(taken), len(items))
	return taken, &cut{Offset: offset, Count: len(taken), Total: len(items), Note: note}, nil
}

// withAdvice adds how to get the next page, if there is one.
func (c *cut) withAdvice() *cut {
	if c == nil || c.Offset+c.Count == c.Total {
		return c
	}
	advised := *c
	advised.Note += fmt.Sprintf(" For more, call again with offset %d.", c.Offset+c.Count)
	return &advised
}

// clip shortens text, and says by how much.
func clip(text string, maxRunes int) string {
	if len(text) <= maxRunes {
		return text
	}
	runes := []rune(text)
	if len(runes) <= maxRunes {
		return text
	}
	return fmt.Sprintf("%s… [%d more characters cut]", strings.TrimSpace(string(runes[:maxRunes])), len(runes)-maxRunes)
}

func clipAll(texts []string, maxRunes int) []string {
	clipped := make([]string, len(texts))
	for i, text := range texts {
		clipped[i] = clip(text, maxRunes)
	}
	return clipped
}

// clipNames shortens a list of names, and ends it by saying how many more there are.
func clipNames(names []string) []string {
	clipped := clipAll(names[:min(len(names), maxNames)], maxNameRunes)
	if len(names) > maxNames {
		clipped = append(clipped, fmt.Sprintf("[%d more cut]", len(names)-maxNames))
	}
	return clipped
}

package source

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"io"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// openParquet checks every size that a file states, since the library allocates them on trust.
func openParquet(in *input, limits Limits) (*parquet.File, error) {
	whole, err := in.whole()
	if err != nil {
		return nil, err
	}
	var tail [8]byte
	if _, err := whole.ReadAt(tail[:], whole.Size()-8); err != nil || int64(binary.LittleEndian.Uint32(tail[:])) > whole.Size() {
		return nil, damaged("Parquet file", errors.New("its footer is missing"))
	}
	file, err := parquet.OpenFile(whole, whole.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, damaged("Parquet file", err)
	}
	pages := pageChecker{limits: limits, file: whole, buffer: bufio.NewReaderSize(nil, 512)}
	for _, group := range file.Metadata().RowGroups {
		for i := range group.Columns {
			if err := pages.check(&group.Columns[i].MetaData); err != nil {
				return nil, damaged("Parquet file", err)
			}
		}
	}
	return file, nil
}

// pageChecker adds up what the headers of a file's pages state.
type pageChecker struct {
	limits           Limits
	file             *io.SectionReader
	buffer           *bufio.Reader
	unpacked, values int64
}

func (p *pageChecker) check(column *format.ColumnMetaData) error {
	start := cmp.Or(column.DictionaryPageOffset, column.DataPageOffset)
	if start < 0 || column.TotalCompressedSize > p.file.Size()-start {
		return errors.New("a column lies outside it")
	}
	var protocol thrift.CompactProtocol
	for end := start + column.TotalCompressedSize; start < end; {
		rest := io.NewSectionReader(p.file, start, end-start)
		p.buffer.Reset(rest)
		var page format.PageHeader
		if err := thrift.NewDecoder(protocol.NewReader(p.buffer)).Decode(&page); err != nil {
			return err
		}
		read, _ := rest.Seek(0, io.SeekCurrent)
		start += read - int64(p.buffer.Buffered()) + int64(page.CompressedPageSize)
		if page.CompressedPageSize < 0 || start > end {
			return errors.New("a page lies outside its column")
		}
		if p.unpacked += int64(max(page.UncompressedPageSize, 0)); p.unpacked > p.limits.UnpackedBytes {
			return p.limits.pastUnpacked()
		}
		p.values += int64(max(page.DataPageHeader.V.NumValues, page.DataPageHeaderV2.V.NumValues, 0))
		if err := p.limits.checkShape(max(p.values, int64(page.DictionaryPageHeader.V.NumValues)), 1); err != nil {
			return err
		}
	}
	return nil
}

package source

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
)

// headBytes is how much of a file is looked at to tell its format.
const headBytes = 1 << 14

// input is a file's bytes, unpacked and held to the limits.
type input struct {
	*bufio.Reader
	// name is the file's, without its extensions.
	name, extension string
	format          fileFormat
	// size is -1 if it is unknown.
	size int64
	// file is nil unless the bytes can be read in any order.
	file io.ReaderAt
}

// unpack opens gzip, and then takes over the reports of progress: only the packed size is known.
func (o *Options) unpack(r io.Reader, size int64, path string) (*input, error) {
	if size > o.Limits.Bytes {
		return nil, o.Limits.pastBytes()
	}
	in := &input{Reader: bufio.NewReaderSize(&boundedReader{r, o.Limits.Bytes, o.Limits.pastBytes()}, headBytes), size: size}
	if size >= 0 {
		in.file, _ = r.(io.ReaderAt)
	}
	head, err := in.head()
	if err == nil && bytes.HasPrefix(head, []byte("\x1f\x8b")) {
		var unpacked *gzip.Reader
		if unpacked, err = gzip.NewReader(in.reporting(o.Progress)); err != nil {
			return nil, damaged("gzip file", err)
		}
		in = &input{Reader: bufio.NewReaderSize(&boundedReader{gzipReader{unpacked}, o.Limits.UnpackedBytes, o.Limits.pastUnpacked()}, headBytes), size: -1}
		o.Progress = nil
	}
	name := filepath.Base(path)
	if extension := filepath.Ext(name); strings.EqualFold(extension, ".gz") {
		name = strings.TrimSuffix(name, extension)
	}
	in.extension = filepath.Ext(name)
	in.name = strings.TrimSuffix(name, in.extension)
	return in, err
}

// gzipReader names the cause of an error. A bare io.ErrUnexpectedEOF might be taken for the end of the text.
type gzipReader struct{ *gzip.Reader }

func (g gzipReader) Read(p []byte) (int, error) {
	n, err := g.Reader.Read(p)
	if errors.Is(err, io.EOF) {
		return n, io.EOF
	}
	return n, damaged("gzip file", err)
}

func (in *input) head() ([]byte, error) {
	head, err := in.Peek(headBytes)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return head, err
}

// whole is for the formats that keep their index at the end. A stream is read into memory.
func (in *input) whole() (*io.SectionReader, error) {
	if in.file != nil {
		return io.NewSectionReader(in.file, 0, in.size), nil
	}
	data, err := io.ReadAll(in)
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), err
}

func (in *input) reporting(progress func(done, total int64)) io.Reader {
	return reporting(in.Reader, in.size, progress)
}

func reporting(r io.Reader, size int64, progress func(done, total int64)) io.Reader {
	if progress == nil {
		return r
	}
	return &reportingReader{r: r, total: size, progress: progress}
}

type reportingReader struct {
	r           io.Reader
	done, total int64
	progress    func(done, total int64)
}

func (r *reportingReader) Read(p []byte) (int, error) {
	n, err := r.r.Read(p)
	r.done += int64(n)
	r.progress(r.done, r.total)
	return n, err
}

// damaged explains a library's error. It passes on nil, and the refusal of a limit.
func damaged(what string, err error) error {
	if err == nil || errors.Is(err, ErrLimit) {
		return err
	}
	return fmt.Errorf("the %s is damaged or cut short: %s", what, err.Error())
}

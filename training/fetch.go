package training

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"time"
)

// WikiTableQuestionsURL is the public release of WikiTableQuestions (CC BY-SA 4.0).
const WikiTableQuestionsURL = "https://github.com/ppasupat/WikiTableQuestions/releases/download/v1.0.2/WikiTableQuestions-1.0.2-compact.zip"

const (
	// wikiFolder is the folder of the archive that holds the release.
	wikiFolder   = "WikiTableQuestions"
	fetchTimeout = time.Hour
)

// archiveLimits bound the disk space that a wrong or hostile archive can take.
type archiveLimits struct {
	packedBytes   int64
	unpackedBytes uint64
	entries       int
}

// FetchWikiTableQuestions downloads the release's zip archive and unpacks it as a new folder, which
// appears whole or not at all. An empty url means [WikiTableQuestionsURL].
func FetchWikiTableQuestions(ctx context.Context, url, folder string) error {
	limits := archiveLimits{packedBytes: 256 << 20, unpackedBytes: 2 << 30, entries: 100_000}
	return fetchWiki(ctx, cmp.Or(url, WikiTableQuestionsURL), folder, limits)
}

func fetchWiki(ctx context.Context, url, folder string, limits archiveLimits) (err error) {
	folder = filepath.Clean(folder)
	if _, err := os.Lstat(folder); err == nil {
		return fmt.Errorf("%s: %w", folder, fs.ErrExist)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// Beside the folder, so that the last step is a rename within one file system.
	staging, err := os.MkdirTemp(filepath.Dir(folder), ".tabask-*")
	if err != nil {
		return fmt.Errorf("can't make %s: %w", folder, errors.Unwrap(err))
	}
	defer func() { err = errors.Join(err, os.RemoveAll(staging)) }()

	archive, unpacked := filepath.Join(staging, "archive.zip"), filepath.Join(staging, "unpacked")
	if err := download(ctx, url, archive, limits.packedBytes); err != nil {
		return fmt.Errorf("can't download the archive: %w", err)
	}
	if err := unpack(ctx, archive, unpacked, limits); err != nil {
		return fmt.Errorf("can't unpack the archive: %w", err)
	}
	release, err := findWikiRelease(unpacked)
	if err != nil {
		return err
	}
	return os.Rename(release, folder)
}

func download(ctx context.Context, url, to string, maxBytes int64) error {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %s", response.Status)
	}
	file, err := os.Create(to)
	if err != nil {
		return err
	}
	size, err := io.Copy(file, io.LimitReader(response.Body, maxBytes+1))
	if size > maxBytes {
		err = fmt.Errorf("it is larger than %d bytes", maxBytes)
	}
	return errors.Join(err, file.Close())
}

func unpack(ctx context.Context, archive, to string, limits archiveLimits) (err error) {
	reader, err := zip.OpenReader(archive)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, reader.Close()) }()
	if err := limits.check(reader.File); err != nil {
		return err
	}
	if err := os.Mkdir(to, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(to)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, root.Close()) }()
	for _, entry := range reader.File {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := unpackEntry(root, entry); err != nil {
			return fmt.Errorf("%q: %w", entry.Name, err)
		}
	}
	return nil
}

// check trusts the sizes that the entries declare, as package zip refuses to read beyond them.
func (l archiveLimits) check(entries []*zip.File) error {
	if len(entries) > l.entries {
		return fmt.Errorf("it has more than %d entries", l.entries)
	}
	left := l.unpackedBytes
	for _, entry := range entries {
		if entry.UncompressedSize64 > left {
			return fmt.Errorf("it unpacks to more than %d bytes", l.unpackedBytes)
		}
		left -= entry.UncompressedSize64
	}
	return nil
}

func unpackEntry(root *os.Root, entry *zip.File) error {
	if entry.Mode().IsDir() {
		return nil // a folder is made with its first file
	}
	if !entry.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	if err := root.MkdirAll(path.Dir(entry.Name), 0o777); err != nil {
		return err
	}
	content, err := entry.Open()
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }()
	file, err := root.OpenFile(entry.Name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}

// findWikiRelease gives the folder with the release's files, which a repacked archive may have at its top.
func findWikiRelease(unpacked string) (string, error) {
	release := filepath.Join(unpacked, wikiFolder)
	if _, err := os.Stat(release); err != nil {
		release = unpacked
	}
	for _, pattern := range wikiContents() {
		if found, err := fs.Glob(os.DirFS(release), pattern); err != nil || len(found) == 0 {
			return "", fmt.Errorf("the archive is not WikiTableQuestions: it has no %s", pattern)
		}
	}
	return release, nil
}

// wikiContents are patterns for the files that training and scoring read.
func wikiContents() []string {
	patterns := []string{"data/training.tsv", "data/pristine-unseen-tables.tsv", "tagged/data/pristine-unseen-tables.tagged", "csv/*-csv/*.tsv"}
	for _, split := range []string{"1", "2", "3"} {
		patterns = append(patterns, "data/random-split-"+split+"-train.tsv", "data/random-split-"+split+"-dev.tsv")
	}
	return patterns
}

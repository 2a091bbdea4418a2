package database

import (
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"regexp"
	"strings"
)

// Any scheme counts, and so does a list of settings, so that a password in one is not shown back as a file's name.
var addressForm = regexp.MustCompile(`(?i)^[a-z][a-z0-9+.:-]+://|^sqlite:|(^|[\s;])password=`)

const sqliteMagic = "SQLite format 3\x00"

// IsAddress reports whether a name is a URL, or the path of an SQLite file.
func IsAddress(name string) bool { return addressForm.MatchString(name) || holdsSQLite(name) }

func holdsSQLite(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // to look into a pipe would use it up
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start := make([]byte, len(sqliteMagic))
	_, err = io.ReadFull(file, start)
	return err == nil && string(start) == sqliteMagic
}

// errBadURL does not quote the URL: what is wrong with it is often the password.
var errBadURL = errors.New("can't read the database's URL; in a user name or password, write @ / ? # and % as %40 %2F %3F %23 and %25")

func engineFor(address string, options Options) (*engine, error) {
	if !addressForm.MatchString(address) {
		return sqliteEngine(address)
	}
	scheme, rest, _ := strings.Cut(address, ":")
	switch scheme = strings.ToLower(scheme); scheme {
	case "sqlite":
		return sqliteEngine(strings.TrimPrefix(rest, "//"))
	case "postgres", "postgresql", "trino":
	default:
		return nil, errors.New("a database's address starts with postgres://, trino:// or sqlite:, and tabask reads no other kind of URL")
	}
	u, err := url.Parse(address)
	if err != nil || hasStrayPassword(u) {
		return nil, errBadURL
	}
	if scheme == "trino" {
		return trinoEngine(u, options.Timeout)
	}
	return postgresEngine(u, options.Timeout)
}

// hasStrayPassword notices an @ that a password's unescaped / ? or # has pushed out of place.
func hasStrayPassword(u *url.URL) bool {
	firstKey, _, _ := strings.Cut(u.RawQuery, "=")
	return u.Opaque != "" || u.Fragment != "" || strings.Contains(u.EscapedPath()+firstKey, "@")
}

// secrets are what must not be shown.
type secrets []string

// secretsOf lists a URL's password, and the settings that hold a password or a token.
func secretsOf(u *url.URL) secrets {
	password, _ := u.User.Password()
	all := secrets{password}
	for key, values := range u.Query() {
		if key = strings.ToLower(key); strings.Contains(key, "password") || strings.Contains(key, "token") || strings.Contains(key, "credentials") {
			all = append(all, values...)
		}
	}
	return all
}

func (s secrets) hide(message string) string {
	for _, secret := range s {
		if secret != "" {
			message = strings.NewReplacer(secret, "***", url.QueryEscape(secret), "***", url.PathEscape(secret), "***").Replace(message)
		}
	}
	return message
}

// badSettings drops err itself, which may hold the URL.
func (s secrets) badSettings(err error) error {
	return fmt.Errorf("can't use the database's settings: %s", s.hide(err.Error()))
}

// Package page is the web page of `tabask serve`: plain HTML, CSS and JavaScript modules that talk to the JSON API.
// It has no inline script or style, and loads nothing from another origin.
package page

import (
	"embed"
	"io/fs"
	"net/http"
)

//go:embed assets
var embedded embed.FS

// Handler serves the page at "/", and its assets beside it.
func Handler() http.Handler {
	assets, err := fs.Sub(embedded, "assets")
	if err != nil {
		panic(err) // only for a malformed name
	}
	return http.FileServerFS(assets)
}

package cli

import (
	"cmp"
	"runtime/debug"
)

// releaseVersion is set by the linker: see .goreleaser.yaml.
var releaseVersion string

// version is the release's, or else the one that the go command took from the module or its commit.
func version() string {
	var built string
	if info, ok := debug.ReadBuildInfo(); ok {
		built = info.Main.Version
	}
	return cmp.Or(releaseVersion, built, "(devel)")
}

# goreleaser release --snapshot --clean writes the archives to dist/.
version: 2
project_name: tabask

env:
  - CGO_ENABLED=0

before:
  hooks:
    - .ci/release-files

builds:
  - main: ./cmd/tabask
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags:
      # A snapshot goes without, so that it shares the cache of an ordinary build.
      - "{{ if not .IsSnapshot }}-trimpath{{ end }}"
    ldflags:
      - -s -w -X github.com/tabask/tabask/internal/cli.releaseVersion=v{{ .Version }}
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files:
      - LICENSE
      - README.md
      - CHANGELOG.md
      - docs
      - examples
      - completions
      - THIRD_PARTY_LICENSES

checksum:
  name_template: checksums.txt

# CHANGELOG.md says what changed, and the archives are published nowhere.
changelog:
  disable: true
release:
  disable: true

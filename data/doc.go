// Package data holds the example corpus, and the test that checks its answers
// against SQLite. It exports nothing; see README.md.
package data

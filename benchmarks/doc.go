// Package benchmarks times tabask through each interface that users call. It exports nothing;
// see docs/speed.md.
package benchmarks

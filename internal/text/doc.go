// Package text reads words, numbers and dates. Questions and cells go through the
// same folding, tokens and lemmas, so that a word in one can be looked up in the other.
package text

// Package tabask answers questions in plain English about a table, exactly and with the reading
// that gave the answer, or declines.
//
// Open a [Table], load a [Model], and call [Model.Ask]. Both are safe for concurrent use, and are
// meant to be kept: the first question on a table indexes it. [Model.Teach] adds to [Lessons], which
// make answers certain. Package training learns new models.
package tabask

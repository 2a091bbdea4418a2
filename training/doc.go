// Package training works on files of example questions: [Train] learns a model
// from their answers, [Predict] replies to each, and [Evaluate] measures a model.
//
// A file is JSON Lines, or a WikiTableQuestions .tsv.
package training

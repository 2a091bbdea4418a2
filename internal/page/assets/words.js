// Shows which of a question's words a reading accounts for, and which it ignores.

import { el } from "./dom.js";

const literally = (word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** The question, with the ignored words struck out and the rest underlined. */
export function markedQuestion(question, unused) {
  const choices = unused.toSorted((a, b) => b.length - a.length).map(literally).join("|");
  // With one group in the pattern, every second piece is an ignored word.
  const pieces = choices ? question.split(new RegExp(`(?<![\\p{L}\\p{N}])(${choices})(?![\\p{L}\\p{N}])`, "u")) : [question];
  return el("p.words", pieces.flatMap((piece, i) => (i % 2 === 1 ? el("del", piece) : used(piece))));
}

function used(piece) {
  const words = piece.trim();
  if (!/[\p{L}\p{N}]/u.test(words)) return piece;
  const start = piece.indexOf(words);
  return [piece.slice(0, start), el("span.used", words), piece.slice(start + words.length)];
}

/** Pairs of a name and an element, for a list of facts. */
export function wordFacts(question, unused) {
  return [
    ["Used", markedQuestion(question, unused)],
    ["Ignored", unused.length > 0 ? el("p.ignored", unused.join(", ")) : el("p.small", "Nothing")],
  ];
}

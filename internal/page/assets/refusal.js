// The card for a declined question.

import { el } from "./dom.js";
import { lessonForms, readingList } from "./teaching.js";
import { markedQuestion } from "./words.js";

export function refusalCard({ reason, readings }, asked) {
  const unused = readings[0]?.unused ?? [];
  return el("article.card.reply.refusal",
    el("div.stack",
      el("h2", "I don’t know"),
      unused.length > 0 && markedQuestion(asked.question, unused),
      el("p.reason", reason)),
    readings.length > 0 && el("div.stack", el("h3.label", "Nearest readings"), readingList(readings, asked)),
    el("details", el("summary", "Teach an answer or a word"), lessonForms(unused, asked)));
}

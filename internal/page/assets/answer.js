// The card for an answered question.

import { chart } from "./chart.js";
import { button, el } from "./dom.js";
import { downloadButton } from "./download.js";
import { focusRows, lightUp } from "./grid.js";
import { result } from "./result.js";
import { sqlBox } from "./sql.js";
import { lessonForms, readingList } from "./teaching.js";
import { wordFacts } from "./words.js";
import { plural } from "./wording.js";

/** asked is the table, the question, a signal that ends with the reply's time on the page, and askAgain(taught). */
export function answerCard(reply, asked) {
  const [reading, ...others] = reply.readings;
  const actions = el("div.actions",
    reading.cells.length > 0 && button("button", "Show source cells", () => {
      focusRows();
      lightUp(reading.cells);
    }),
    downloadButton("Download CSV", "csv", asked));
  const facts = [
    ["Reading", el("p.english", reading.english)],
    ...wordFacts(asked.question, reading.unused),
    reply.certain && ["Proof", el("ul", (reply.proof ?? []).map(lessonItem))],
    reading.sql && ["SQL", sqlBox(reading.sql)],
  ];
  return el("article.card.reply.answer",
    el("div.stack",
      el("div.heading", el("h2.label", "Answer"), confidence(reply)),
      result(reading),
      (reading.notes ?? []).map((note) => el("p.warning", `Note: ${note}`)),
      chart(reading, asked, actions),
      actions),
    el("dl.facts", facts.filter(Boolean).flatMap(([name, value]) => [el("dt.label", name), el("dd", value)])),
    el("details",
      el("summary", "Not what you meant?"),
      el("div.stack", readingList(others, asked), lessonForms(reading.unused, asked))));
}

function confidence(reply) {
  if (reply.certain) return el("span.badge.good", `Certain, from ${plural(reply.proof?.length ?? 0, "lesson")}`);
  // Rounded down, and never 100%: only a proof is certain.
  return el("span.badge", `${Math.min(99, Math.floor(reply.confidence * 100))}% confident`);
}

function lessonItem(lesson) {
  return el("li", `“${lesson.question ?? lesson.synonym ?? lesson.term}” means ${lesson.english}`);
}

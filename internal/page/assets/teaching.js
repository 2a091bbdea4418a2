// The ways to teach from a reply: picking a reading, giving the answer, or saying which column a word means.

import * as api from "./api.js";
import { button, el, fill } from "./dom.js";
import { focusRows, lightUp } from "./grid.js";
import { preview } from "./result.js";
import { shorten } from "./wording.js";

/** Teaches and asks again, or says in outcome why nothing was learned. */
async function teach(teaching, asked, outcome) {
  if (asked.teaching) return; // a double click is one lesson
  asked.teaching = true;
  try {
    const taught = await api.teach(asked.table.id, teaching);
    if (taught.lesson) await asked.askAgain(taught);
    else fill(outcome, el("p.warning", `Nothing was learned: ${taught.reason}`), readingList(taught.choices ?? [], asked));
  } catch (error) {
    fill(outcome, el("p.failure", error.message));
  }
  asked.teaching = false;
}

const newOutcome = () => el("div.stack", { role: "status" });

export function readingList(readings, asked) {
  return readings.length > 0 && el("ol.readings.stack", readings.map((reading) => readingItem(reading, asked)));
}

function readingItem({ english, program, rows, cells, unused, notes }, asked) {
  const outcome = newOutcome();
  return el("li",
    el("p.english", english),
    el("p.small", "Gives ", el("span.gives", preview(rows)), unused.length > 0 && [" · ", el("span.ignored", `ignores ${unused.join(", ")}`)]),
    (notes ?? []).map((note) => el("p.small.ignored", `Note: ${note}`)),
    el("div.actions",
      // By its program, not its number: another lesson may have reordered the readings since they were shown.
      button("button.teach", "This is what I meant", () => teach({ question: asked.question, program }, asked, outcome)),
      cells.length > 0 && button("button.quiet", "Show its cells", () => {
        focusRows();
        lightUp(cells);
      })),
    outcome);
}

export function lessonForms(unused, asked) {
  const outcome = newOutcome();
  const form = (spec, teaching, ...fields) => {
    const onsubmit = (event) => {
      event.preventDefault();
      teach(teaching(), asked, outcome);
    };
    return el(spec, { onsubmit }, fields, el("button", "Teach"));
  };
  const answer = el("input", { required: true, placeholder: "Separate several values with |" });
  const word = el("input", { required: true, value: unused[0] ?? "" });
  const column = el("select", { required: true },
    el("option", { value: "" }, "Choose"), asked.table.columns.map((name) => el("option", { value: name }, shorten(name, 60))));
  return el("div.stack",
    form("form.lesson.by-answer", () => ({ question: asked.question, answer: answer.value.split("|").map((value) => value.trim()) }),
      el("label", "The right answer", answer)),
    form("form.lesson.by-word", () => ({ synonym: word.value, column: column.value }),
      el("label", "Or: the word", word), el("label", "means the column", column)),
    outcome);
}

/** Says what was learned, and how to take it back. */
export function lessonNote({ lesson, contradictions }) {
  const ids = (lessons) => lessons.map(({ id }) => id).join(", ");
  return el("div.stack",
    el("div.success",
      el("p", el("strong", "Learned: "), `“${lesson.question ?? lesson.synonym}” means ${lesson.english}.`),
      el("p.small", "To undo it, run ", el("code", `tabask lessons forget ${lesson.id}`), " on the server’s lessons file.")),
    (contradictions ?? []).map((lessons) => el("p.warning", `Lessons ${ids(lessons)} contradict each other.`)));
}

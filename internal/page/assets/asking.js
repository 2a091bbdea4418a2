// Takes questions, typed or suggested, and shows what comes back.

import { answerCard } from "./answer.js";
import * as api from "./api.js";
import { button, byId, el, fill } from "./dom.js";
import { lightUp } from "./grid.js";
import { showFailure } from "./notice.js";
import { refusalCard } from "./refusal.js";
import { preview } from "./result.js";
import { lessonNote } from "./teaching.js";

const input = byId("question");
const output = byId("reply");
const newSignal = api.latestOnly();
const newSuggestionSignal = api.latestOnly();
let table;

export function startAsking(shown, question = "") {
  table = shown;
  newSignal();
  show("");
  suggest().catch(showFailure);
  ask(question);
}

async function suggest() {
  byId("try").hidden = true;
  const questions = await api.getSuggestions(table.id, newSuggestionSignal());
  fill(byId("suggestions"), questions.map((question) => button("button", question, () => ask(question))));
  byId("try").hidden = questions.length === 0;
}

/** taught is the lesson that the question is being asked again after, if any. */
async function ask(question, taught) {
  input.value = question;
  if (question.trim() === "") return;
  const signal = newSignal();
  const note = taught && lessonNote(taught);
  output.ariaBusy = "true";
  try {
    const reply = await api.ask(table.id, question, signal);
    const asked = { table, question, signal, askAgain: (lesson) => signal.aborted || ask(question, lesson) };
    if (reply.status === "answered") {
      show(`Answer: ${preview(reply.answer)}`, note, answerCard(reply, asked));
      lightUp(reply.readings[0].cells);
    } else {
      show(`I don’t know: ${reply.reason}`, note, refusalCard(reply, asked));
      lightUp([]);
    }
  } catch (error) {
    if (signal.aborted) return;
    show(error.message, note, el("p.failure", error.message));
    lightUp([]);
  }
  byId("ask").scrollIntoView({ block: "nearest" });
}

/** spoken is the gist, for screen readers. */
function show(spoken, ...content) {
  if (output.contains(document.activeElement)) output.focus({ preventScroll: true }); // or it would fall to the top of the page
  output.ariaBusy = "false";
  byId("spoken").textContent = spoken;
  fill(output, content);
}

byId("ask").onsubmit = (event) => {
  event.preventDefault();
  ask(input.value);
};

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.closest("input, select, dialog")) return;
  event.preventDefault();
  input.focus();
  input.select();
});

// The dialog that asks how to read a file.

import { button, byId, fill } from "./dom.js";

const dialog = byId("options");
const form = byId("options-form");
byId("options-cancel").onclick = () => dialog.close();

/** Resolves to the options as the API names them, or to nothing if cancelled. */
export function askForOptions(file, options, problem = "") {
  byId("options-title").textContent = `How should ${file.name} be read?`;
  byId("options-problem").textContent = problem;
  form.reset();
  for (const [name, value] of Object.entries(options)) form.elements[name].value = value;
  fill(byId("options-parts"), partsIn(problem).map(([, number, name]) => button("button", name ?? `Number ${number}`, () => {
    form.elements.sheet.value = number;
    dialog.close("read");
  })));
  dialog.returnValue = "";
  dialog.showModal();
  if (/encoding/.test(problem)) form.elements.encoding.focus();
  return new Promise((resolve) => {
    const filled = () => Object.fromEntries([...new FormData(form)].filter(([, value]) => value !== ""));
    dialog.onclose = () => resolve(dialog.returnValue === "read" ? filled() : undefined);
  });
}

/** The sheets or tables that a refusal lists, as in: several sheets hold data: 1 "Orders", 2 "Returns". */
function partsIn(problem) {
  const list = problem.match(/(?:hold data|is none of the \w+):( .*)/)?.[1] ?? "";
  return [...list.matchAll(/ (\d+)(?: "((?:[^"\\]|\\.)*)")?/g)];
}

// Shows how a table was read, and offers to settle what was guessed.

import { button, byId, el, fill, table as tableOf } from "./dom.js";
import { count, plural, shorten } from "./wording.js";

/** The ways to settle an open guess, by its flag. */
const settlements = {
  "--dates": [["Day first (31/12)", { dates: "day-first" }], ["Month first (12/31)", { dates: "month-first" }]],
  "--decimal": [["Point (1,234.5)", { decimal: "point" }], ["Comma (1.234,5)", { decimal: "comma" }]],
};

/** readAgain is missing if the page does not hold the table's file. */
export function showDescription(table, readAgain) {
  const { format, part, rows, columns, set_aside: setAside, guesses } = table.description;
  byId("size").textContent = `${plural(rows, "row")} · ${plural(columns.length, "column")}`;
  fill(byId("open-guesses"), (guesses ?? []).filter((guess) => guess.open).map((guess) => openGuess(guess, table, readAgain)));
  fill(byId("description"),
    el("div.heading",
      el("p", el("strong", table.name), format && ` was read as ${format}`, part && ` (${part})`),
      readAgain && button("button", "Read it another way", () => readAgain())),
    section("Columns", el("div.columns", { tabIndex: 0 }, columnTable(columns))),
    list("Set aside", setAside, setAsideItem),
    list("Guesses", guesses, (guess) => el("li", statement(guess), !table.uploaded && el("code.small", guess.flag))));
}

const section = (title, content) => el("section.stack", el("h2.label", title), content);
const list = (title, items, item) => items?.length > 0 && section(title, el("ul.stack", items.map(item)));

function columnTable(columns) {
  const rows = columns.map((column) => [
    column.name, el("span.badge", kindOf(column)), count(column.distinct), count(column.blanks),
    column.samples.map((sample) => shorten(sample, 24)).join(" · "),
  ]);
  return tableOf(["Column", "Kind", "Distinct", "Blank", "Samples"], rows, (column) => column === 2 || column === 3);
}

function kindOf({ kind, units, unit_column: unitColumn, dates, decimal, unreadable }) {
  return [
    kind, units?.length && ` in ${units.join("/")}`, unitColumn && ` by ${unitColumn}`, dates && `, ${dates}`,
    decimal === "comma" && ", decimal comma", unreadable && `, ${count(unreadable)} unreadable`,
  ].filter(Boolean).join("");
}

function setAsideItem(part) {
  return el("li", `${plural(part.count, part.what)}: ${part.why}`, (part.text ?? []).map((text) => el("p.small", shorten(text, 160))));
}

function statement({ columns, what }) {
  return columns?.length ? el("p", el("strong", shorten(columns.join(", "), 120)), `: ${what}.`) : el("p.sentence", `${what}.`);
}

function openGuess(guess, table, readAgain) {
  const choices = readAgain && settlements[guess.flag.split(" ")[0]];
  let remedy = el("p", "To settle it, start tabask serve with ", el("code", guess.flag), ".");
  if (choices) remedy = el("div.actions", choices.map(([label, changes]) => button("button", label, () => readAgain(changes))));
  else if (table.uploaded) remedy = el("p", "To settle it, open the file again.");
  return el("div.warning.stack", statement(guess), remedy);
}

// Shows a reading's rows, exactly as the server spells them.

import { el, table } from "./dom.js";
import { count, shorten } from "./wording.js";

const mostRows = 200;
const rowsInView = 6; // more must be scrolled to, so they are counted
const longValue = 40;
const previewRows = 3;

const looksNumeric = (value) => /^[-+(]?\p{Sc}?[\d., ]*\)?%?$/u.test(value);

export function result({ columns, rows, ranked_by: ranking }) {
  if (rows.length === 0) return el("p.value.long", "No rows");
  if (rows.length === 1 && columns.length === 1) {
    const [[value]] = rows;
    return el("div",
      el(value.length > longValue ? "p.value.long" : "p.value", value || "(blank)"),
      el("p.small", ranking ? `${ranking.name}: ${ranking.values[0]}` : columns[0]));
  }
  const shown = rows.slice(0, mostRows).map((row, i) => (ranking ? [...row, ranking.values[i]] : row));
  const header = ranking ? [...columns, ranking.name] : columns;
  const isNumeric = (column) => column > 0 && shown.every((row) => looksNumeric(row[column]));
  const cut = rows.length > mostRows ? `, of which the first ${mostRows} are shown. The CSV has them all.` : "";
  return el("div.stack",
    el("div.result", { tabIndex: 0 }, table(header, shown, isNumeric)),
    rows.length > rowsInView && el("p.small", `${count(rows.length)} rows${cut}`));
}

/** A result on one line. */
export function preview(rows) {
  if (rows.length === 0) return "no rows";
  const first = shorten(rows.slice(0, previewRows).map((row) => row.join(", ")).join("; "), 100);
  return rows.length > previewRows ? `${first} and ${count(rows.length - previewRows)} more` : first;
}

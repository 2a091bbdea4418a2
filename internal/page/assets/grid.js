// Shows a table's rows a page at a time, with the cells behind an answer lit up.

import * as api from "./api.js";
import { byId, el, fill, table as tableOf } from "./dom.js";
import { selectTab } from "./tabs.js";
import { count, plural } from "./wording.js";

const mostRows = 100;
const mostCells = 10_000; // on a page, so that a wide table stays quick
const cappedCells = 1000; // a reading lists no more than these
const longCell = 40; // may be cut short, so it gets a tooltip

const grid = byId("grid");
const newSignal = api.latestOnly();

let table;
let pageSize;
let wantedFrom = 0; // ahead of page.from while a page is on its way
let page;
let lit = new Map(); // the lit columns of each source row, in the table's order
let capped = false;
let current; // the row that was jumped to

export function showRows(shown) {
  table = shown;
  page = undefined;
  pageSize = Math.max(10, Math.min(mostRows, Math.floor(mostCells / table.columns.length)));
  fill(grid);
  byId("pager").hidden = true;
  lightUp([]);
  turnTo(0);
}

/** Lights up [row, column] pairs in place of those before, and turns to the first. */
export function lightUp(cells) {
  lit = new Map();
  for (const [row, column] of cells.toSorted((a, b) => a[0] - b[0])) lit.set(row, [...(lit.get(row) ?? []), column]);
  capped = cells.length >= cappedCells;
  current = undefined;
  paint();
  if (lit.size > 0) stepSource(1);
}

/** Brings the rows into view and gives them the keyboard. */
export function focusRows() {
  selectTab(byId("rows-tab"));
  byId("rows").scrollIntoView({ block: "nearest" });
  grid.focus({ preventScroll: true });
}

function stepSource(step) {
  const rows = [...lit.keys()];
  if (rows.length === 0) return;
  const next = step > 0 ? rows.find((row) => row > (current ?? -1)) : rows.findLast((row) => row < current);
  jumpTo(next ?? rows.at(step > 0 ? 0 : -1));
}

function jumpTo(row) {
  current = row;
  selectTab(byId("rows-tab"));
  turnTo(row);
}

/** Shows the page that holds a row. */
async function turnTo(row) {
  const signal = newSignal();
  const within = Math.max(0, Math.min(row, (page?.total ?? Infinity) - 1));
  wantedFrom = within - (within % pageSize);
  if (page?.from !== wantedFrom) {
    grid.ariaBusy = "true";
    try {
      page = await api.getRows(table.id, wantedFrom, pageSize, signal);
      draw();
    } catch (error) {
      if (signal.aborted) return;
      page = undefined;
      fill(grid, el("p.sentence", error.message));
    }
  }
  grid.ariaBusy = "false";
  paint();
  scrollToCurrent();
}

function draw() {
  const { from, total } = page;
  const rows = page.rows ?? [];
  const isNumeric = (column) => column === 0 || ["number", "duration"].includes(table.description.columns[column - 1].kind);
  const element = tableOf(["#", ...table.columns], rows.map((row) => ["", ...row]), isNumeric);
  [...element.tBodies[0].rows].forEach((line, i) => {
    line.cells[0].replaceWith(el("th.numeric", { scope: "row" }, count(from + i + 1)));
    for (const cell of line.cells) if (cell.textContent.length > longCell) cell.title = cell.textContent;
  });
  fill(grid, element, total === 0 && el("p", "The table has no rows."));
  grid.scrollTop = 0;

  byId("pager").hidden = total <= pageSize;
  byId("page-range").textContent = `${count(from + 1)}–${count(from + rows.length)} of ${count(total)}`;
  byId("go-row").max = total;
  // Not `disabled`, which would take the focus from a button that has just reached the end.
  byId("first-page").ariaDisabled = byId("previous-page").ariaDisabled = String(from === 0);
  byId("last-page").ariaDisabled = byId("next-page").ariaDisabled = String(from + pageSize >= total);
}

function paint() {
  byId("sources").hidden = lit.size === 0;
  const place = [...lit.keys()].indexOf(current) + 1;
  const rows = place > 0 ? `Source row ${count(place)} of ${count(lit.size)}` : plural(lit.size, "source row");
  byId("sources-text").textContent = rows + (capped ? ` · only the first ${count(cappedCells)} cells are lit` : "");
  if (!page) return;

  for (const cell of grid.querySelectorAll(".lit")) cell.classList.remove("lit");
  const light = (line, columns) => columns.forEach((column) => line.cells[column + 1].classList.add("lit"));
  const { tHead, tBodies } = grid.firstChild;
  light(tHead.rows[0], new Set([...lit.values()].flat()));
  [...tBodies[0].rows].forEach((line, i) => {
    light(line, lit.get(page.from + i) ?? []);
    line.ariaCurrent = page.from + i === current ? "true" : null;
  });
}

/** Scrolls only the grid: scrollIntoView would also move a narrow page away from the answer. */
function scrollToCurrent() {
  const line = grid.querySelector("[aria-current]");
  if (!line) return;
  const top = line.offsetTop - grid.scrollTop;
  if (top < line.offsetHeight || top + line.offsetHeight > grid.clientHeight) grid.scrollTop = line.offsetTop - grid.clientHeight / 3;

  const cells = [...line.querySelectorAll(".lit")];
  if (cells.length === 0) return;
  const leftEdge = (cell) => cell.offsetLeft - line.cells[0].offsetWidth;
  const showsFirst = leftEdge(cells[0]);
  const showsLast = cells.at(-1).offsetLeft + cells.at(-1).offsetWidth - grid.clientWidth;
  if (grid.scrollLeft <= showsFirst && grid.scrollLeft >= showsLast) return;
  const whole = [...line.cells].slice(1).map(leftEdge).find((edge) => edge >= showsLast); // cuts no column in half
  grid.scrollLeft = Math.min(showsFirst, whole ?? showsFirst);
}

const previousPage = () => turnTo(wantedFrom - pageSize);
const nextPage = () => turnTo(wantedFrom + pageSize);
const keys = { "[": previousPage, "]": nextPage, p: () => stepSource(-1), n: () => stepSource(1) };

byId("first-page").onclick = () => turnTo(0);
byId("previous-page").onclick = previousPage;
byId("next-page").onclick = nextPage;
byId("last-page").onclick = () => turnTo(byId("go-row").max - 1);
byId("previous-source").onclick = keys.p;
byId("next-source").onclick = keys.n;
byId("go").onsubmit = (event) => {
  event.preventDefault();
  jumpTo(byId("go-row").valueAsNumber - 1);
  byId("go").reset();
};
grid.onkeydown = (event) => {
  if (!event.metaKey && event.ctrlKey === event.altKey) keys[event.key.toLowerCase()]?.(); // both at once are AltGr
};

// Starts the page, and keeps its parts on the same table.

import * as api from "./api.js";
import { startAsking } from "./asking.js";
import { showDescription } from "./description.js";
import { byId, el, fill } from "./dom.js";
import { onFile } from "./files.js";
import { showRows } from "./grid.js";
import { showFailure } from "./notice.js";
import { forget, reader, upload } from "./upload.js";
import { shorten } from "./wording.js";

const picker = byId("tables");
const newSignal = api.latestOnly();

/** Lists the tables, and shows the wanted one or else the first. A question is asked again of it. */
async function refresh(wanted, question) {
  const signal = newSignal();
  const tables = await api.listTables();
  const id = (tables.find((table) => table.id === wanted) ?? tables[0])?.id;
  const table = id && (await api.getTable(id, signal));
  signal.throwIfAborted();

  byId("welcome").hidden = Boolean(table);
  byId("workspace").hidden = byId("picker").hidden = !table;
  document.title = table ? `${table.name} · tabask` : "tabask";
  history.replaceState(null, "", table ? `#${new URLSearchParams({ table: id })}` : location.pathname);
  if (!table) return;

  fill(picker, labels(tables).map((label, i) => el("option", { value: tables[i].id }, label)));
  picker.value = id;
  byId("remove").hidden = !table.uploaded;
  showDescription(table, reader(id, (added) => refresh(added.id, byId("question").value)));
  showRows(table);
  startAsking(table, question);
}

/** Tells apart tables of the same name. */
function labels(tables) {
  const seen = new Map();
  return tables.map(({ name }) => {
    const nth = (seen.get(name) ?? 0) + 1;
    seen.set(name, nth);
    return shorten(name, 60) + (nth > 1 ? ` (${nth})` : "");
  });
}

async function open(file) {
  const table = await upload(file);
  if (!table) return;
  await refresh(table.id);
  byId("question").focus();
}

onFile((file) => open(file).catch(showFailure));
window.onhashchange = () => location.reload(); // a pasted link that names another table, or a token
picker.onchange = () => refresh(picker.value).catch(showFailure);
byId("remove").onclick = () => forget(picker.value).then(() => refresh()).catch(showFailure);

refresh(new URLSearchParams(location.hash.slice(1)).get("table")).then(() => byId("question").focus(), showFailure);

// Sends files to the server, and sends them again to have them read another way.

import * as api from "./api.js";
import { dismiss, showFailure, showProgress } from "./notice.js";
import { askForOptions } from "./options.js";

/** The file and options behind each table that this page sent, by the table's id. The server keeps no file. */
const sent = new Map();

/** Resolves to the new table. An unreadable file brings up the options; if those are cancelled, there is no table. */
export async function upload(file, options = {}) {
  while (options) {
    showProgress(`Reading ${file.name}…`);
    try {
      const table = await api.addTable(file, options).finally(dismiss);
      sent.set(table.id, { file, options });
      return table;
    } catch (error) {
      if (error.status !== 422) throw error;
      options = await askForOptions(file, options, error.message);
    }
  }
}

export async function forget(id) {
  await api.removeTable(id).catch((error) => {
    if (error.status !== 404) throw error;
  });
  sent.delete(id);
}

/**
 * Gives a function that reads a table's file again with changed options, or asks for them if given none.
 * The old table goes only once the new one is there. There is no such function unless this page has the file.
 */
export function reader(id, onRead) {
  if (!sent.has(id)) return undefined;
  const { file, options } = sent.get(id);
  const read = async (changes) => {
    const wanted = changes ? { ...options, ...changes } : await askForOptions(file, options);
    const table = wanted && (await upload(file, wanted));
    if (!table) return;
    await forget(id);
    await onRead(table);
  };
  let reading;
  return (changes) => (reading ??= read(changes).catch(showFailure).finally(() => (reading = undefined)));
}

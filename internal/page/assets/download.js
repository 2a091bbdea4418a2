// Saves an answer as a file. A plain link could carry neither the question nor the token.

import * as api from "./api.js";
import { button, el } from "./dom.js";
import { showFailure } from "./notice.js";

/** A URL for a file of the answer, which lasts while the answer is on the page. */
export async function fileURL(format, { table, question, signal }) {
  const url = URL.createObjectURL(await api.askForFile(table.id, question, format, signal));
  signal.addEventListener("abort", () => URL.revokeObjectURL(url));
  return url;
}

export function downloadButton(label, format, asked) {
  const save = (href) => el("a", { href, download: `${asked.table.name}-answer.${format}` }).click();
  return button("button", label, () => fileURL(format, asked).then(save, showFailure));
}

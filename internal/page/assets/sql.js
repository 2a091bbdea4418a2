// A reading's SQL, with a button that copies it.

import { button, el } from "./dom.js";

const confirmationTime = 2000; // milliseconds

export function sqlBox(sql) {
  const text = el("pre", sql);
  const copy = button("button.quiet", "Copy", async () => {
    try {
      await navigator.clipboard.writeText(sql);
      copy.textContent = "Copied";
    } catch {
      // A page that came over plain HTTP from another machine has no clipboard.
      getSelection().selectAllChildren(text);
      copy.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
    setTimeout(() => (copy.textContent = "Copy"), confirmationTime);
  });
  return el("div.sql", text, copy);
}

// The one message that floats over the page: work in progress, or a failure.

import { byId } from "./dom.js";

const notice = byId("notice");
byId("notice-close").onclick = dismiss;

function show(text, failed) {
  notice.hidden = false;
  notice.classList.toggle("failure", failed);
  byId("notice-close").hidden = !failed;
  byId("notice-text").textContent = text;
}

export function dismiss() {
  notice.hidden = true;
}

export function showProgress(text) {
  show(text, false);
}

/** Shows an error, unless it only says that a newer request took this one's place. */
export function showFailure(error) {
  if (error.name !== "AbortError") show(error.message, true);
}

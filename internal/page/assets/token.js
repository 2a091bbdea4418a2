// The server's token, kept for as long as the tab is open.

import { byId } from "./dom.js";

const key = "tabask-token";
const dialog = byId("token-dialog");
let asking;

// The token leaves the address at once, so that it is not bookmarked or passed on with a link.
const given = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("token"); // a plus is no space here
if (given) {
  sessionStorage.setItem(key, given);
  history.replaceState(null, "", location.pathname);
}

export const token = () => sessionStorage.getItem(key);

/** Resolves to whether a token was entered. Requests that are refused together share one prompt. */
export function askForToken() {
  asking ??= new Promise((resolve) => {
    byId("token-refused").hidden = !token();
    byId("token").value = dialog.returnValue = "";
    dialog.onclose = () => {
      const entered = dialog.returnValue === "use";
      if (entered) sessionStorage.setItem(key, byId("token").value.trim());
      asking = undefined;
      resolve(entered);
    };
    dialog.showModal();
  });
  return asking;
}

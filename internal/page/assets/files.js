// The ways to hand the page a file: choosing it, and dropping it anywhere.

import { byId } from "./dom.js";
import { showFailure } from "./notice.js";

export function onFile(open) {
  const input = byId("file");
  byId("open").onclick = byId("drop-zone").onclick = () => input.click();
  input.onchange = () => {
    const [file] = input.files;
    input.value = ""; // or choosing the same file again would be no change
    if (file) open(file);
  };

  const cover = byId("drop-cover");
  const whileDraggingFiles = (act) => (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    act(event.dataTransfer.files);
  };
  document.ondragover = whileDraggingFiles(() => (cover.hidden = false));
  cover.ondragleave = cover.onpointermove = () => (cover.hidden = true);
  document.ondrop = whileDraggingFiles((files) => {
    cover.hidden = true;
    if (files.length === 1) open(files[0]);
    else showFailure(new Error("Drop one file at a time."));
  });
}

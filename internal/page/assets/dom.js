// Builds elements. Strings become text nodes: nothing on this page is ever parsed as markup.

export const byId = (id) => document.getElementById(id);

/** el("p.small", {title: "…"}, "text", child) makes an element. Children that are false or null are left out. */
export function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  if (classes.length > 0) element.classList.add(...classes);
  if (children[0]?.constructor === Object) Object.assign(element, children.shift());
  fill(element, ...children);
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter((child) => child !== false && child != null));
}

export function button(spec, text, onclick) {
  return el(spec, { type: "button", onclick }, text);
}

/** A table of a header and rows. Columns for which isNumeric(index) holds are set to the right. */
export function table(header, rows, isNumeric) {
  const numeric = header.map((_, column) => isNumeric(column));
  const line = (tag, cells) => el("tr", cells.map((cell, column) => el(numeric[column] ? `${tag}.numeric` : tag, cell)));
  return el("table", el("thead", line("th", header)), el("tbody", rows.map((row) => line("td", row))));
}

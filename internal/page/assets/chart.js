// Shows the server's chart of an answer. It is an image, so nothing in it can run.

import { el } from "./dom.js";
import { downloadButton, fileURL } from "./download.js";
import { showFailure } from "./notice.js";

/** A figure that appears, with buttons among the actions to save it, if the server has a chart. */
export function chart(reading, asked, actions) {
  const hasLabelsAndValues = reading.rows.length > 1 && (reading.columns.length > 1 || reading.ranked_by);
  if (!hasLabelsAndValues) return null;
  const figure = el("figure.chart", { hidden: true });
  fileURL("svg", asked).then((src) => {
    figure.append(el("img", { src, alt: `Chart of ${reading.english}` }));
    figure.hidden = false;
    actions.append(downloadButton("Save PNG", "png", asked), downloadButton("Save SVG", "svg", asked));
  }, (error) => error.status === 422 || showFailure(error)); // 422: this result has no chart
  return figure;
}

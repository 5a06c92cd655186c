"use strict";
// Devices side by side.
const MOST_ROWS = 300;
const searchable = lab.lines.map((line) => ({ line, names: [line.title], others: [line.where], libraries: [line.library] }));

function rowOf(line) {
  const cells = lab.devices.map((name, device) => {
    const it = line.series.find((series) => deviceOf(series) === device);
    if (!it) return html("td", {});
    const run = runOf(it.run), date = html("small", {}, html("a", { href: run.link }, run.day));
    return html("td", { "data-device": name }, html("b", {}, it.time), ` ${it.margin}`, date, html("small", {}, it.verdict));
  });
  const name = html("th", { scope: "row" }, html("a", { href: `#${line.anchor}` }, line.title), html("small", {}, line.where));
  return html("tr", {}, name, ...cells);
}

function showCells({ all = false } = {}) {
  const lines = all ? lab.lines : matching(searchable, document.querySelector("#cells input").value).map((it) => it.line);
  const shown = all ? lines : lines.slice(0, MOST_ROWS);
  document.querySelector("#cells tbody").replaceChildren(...shown.map(rowOf));
  const cut = lines.length > shown.length ? `The first ${MOST_ROWS} of ${lines.length} cells. Filter to see others.` : `${lines.length} of ${lab.lines.length} cells.`;
  document.getElementById("cut").textContent = lines.length ? cut : "No cell matches.";
}

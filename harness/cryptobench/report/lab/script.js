"use strict";
// The lab's age, its links and its printing. This script starts the others.
const DAY_MS = 86_400_000, MOST_PRINTED_HISTORIES = 20;
const ownScales = document.querySelector("#history input");
const alerted = lab.lines.filter((line) => line.series.some((series) => series.marks.some(([, kind]) => kind !== "unjudged")));
let shownLine;

// A lab that has stopped does not write its page again, so only the reader's clock can tell.
function showAge() {
  const days = Math.floor((Date.now() - Date.parse(lab.lastRun)) / DAY_MS);
  if (!(days >= 2)) return;
  document.querySelector("#last-night h2 span").textContent = "The last night that ran";
  document.getElementById("age")?.append(`, ${days.toLocaleString("en")} days ago`);
  if (lab.overdueAt && Date.now() > Date.parse(lab.overdueAt)) {
    const banner = document.getElementById("stopped");
    banner.append(html("strong", {}, "This lab has stopped."), ` Its last run began ${days.toLocaleString("en")} days ago.`);
    banner.hidden = false;
  }
}

// The menu's link names the cell too, so that the address can be shared.
function showHistory(line) {
  shownLine = line;
  document.getElementById("shown").replaceChildren(line ? historyOf(line, ownScales.checked) : "Choose a cell above.");
  document.querySelector(".to-history").href = line ? `#${line.anchor}` : "#history";
}

function follow() {
  const line = lab.lines.find((it) => `#${it.anchor}` === location.hash);
  const target = line ? document.getElementById("history") : document.querySelector(":target") ?? document.getElementById(location.hash.slice(1));
  const missing = document.getElementById("no-such-part");
  missing.hidden = Boolean(target) || location.hash.length < 2;
  if (line || !missing.hidden) showHistory(line);
  for (let part = target; part; part = part.parentElement) {
    if (part instanceof HTMLDetailsElement) part.open = true;
  }
  (missing.hidden ? target : missing)?.scrollIntoView();
}

function preparePrint() {
  showCells({ all: true });
  const others = alerted.filter((line) => line !== shownLine).slice(0, MOST_PRINTED_HISTORIES);
  const left = lab.lines.length - others.length - Number(Boolean(shownLine));
  const notice = left ? `Not printed: the histories of ${left} more cells. Choose one on the screen to print it.` : "";
  const histories = others.map((line) => historyOf(line, ownScales.checked));
  document.getElementById("printed").replaceChildren(...histories, html("p", { class: "note" }, notice));
}

document.querySelector("#cells thead").append(html("tr", {}, ...["Cell", ...lab.devices].map((name) => html("th", {}, name))));
document.querySelector("#cells input").addEventListener("input", () => showCells());
ownScales.addEventListener("change", () => showHistory(shownLine));
addEventListener("hashchange", follow);
// A link to what is shown already changes no hash.
addEventListener("click", (event) => event.target.href === location.href && follow());
addEventListener("beforeprint", preparePrint);
addEventListener("afterprint", () => {
  document.getElementById("printed").replaceChildren();
  showCells();
});
showAge();
showCells();
showHistory(alerted[0] ?? lab.lines[0]);
follow();

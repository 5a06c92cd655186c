"use strict";
// Everything is readable without these scripts. This one starts the others.
function element(name, properties) {
  return Object.assign(document.createElement(name), properties);
}

document.querySelectorAll("table").forEach(enhanceTable);
offerDownloads();
followLinks();

// A mark spells out its meaning while it has the focus, which a tap gives it too.
document.querySelectorAll(".tag").forEach((tag) => (tag.tabIndex = 0));

// CSS shows every view and row on paper, but it cannot open what is folded.
const foldedBeforePrint = [];
addEventListener("beforeprint", () => {
  foldedBeforePrint.push(...document.querySelectorAll("details:not([open])"));
  foldedBeforePrint.forEach((part) => (part.open = true));
});
addEventListener("afterprint", () => foldedBeforePrint.splice(0).forEach((part) => (part.open = false)));

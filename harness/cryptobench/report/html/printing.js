"use strict";
// CSS shows every view and row on paper, but it cannot open what is folded.
const foldedBeforePrint = [];
addEventListener("beforeprint", () => {
  foldedBeforePrint.push(...document.querySelectorAll("details:not([open])"));
  foldedBeforePrint.forEach((part) => (part.open = true));
});
addEventListener("afterprint", () => foldedBeforePrint.splice(0).forEach((part) => (part.open = false)));

"use strict";
// A mark spells out its meaning while it has the focus, which a tap gives it too. The meaning floats above
// the page and lets clicks through, so nothing moves between pressing a button and releasing it.
function explainMarks() {
  const WIDTH = 280, GAP = 8;
  function place() {
    const mark = document.activeElement;
    if (!mark?.matches(".tag")) return;
    const box = mark.getBoundingClientRect(), isLow = box.bottom > 0.7 * innerHeight;
    const left = Math.max(GAP, Math.min(box.left, document.documentElement.clientWidth - WIDTH - GAP));
    const [top, bottom] = isLow ? ["auto", `${innerHeight - box.top + 4}px`] : [`${box.bottom + 4}px`, "auto"];
    mark.style.setProperty("--place", `${top} auto ${bottom} ${left}px`);
  }
  document.querySelectorAll(".tag").forEach((mark) => (mark.tabIndex = 0));
  addEventListener("focusin", place);
  addEventListener("scroll", place, { capture: true, passive: true });
  addEventListener("keydown", (event) => event.key === "Escape" && document.querySelector(".tag:focus")?.blur());
}

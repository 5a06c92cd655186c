"use strict";
// Everything is readable without this script. It adds sorting, filtering and the choice of a view.
const ROWS_AT_FIRST = 10;
const collator = new Intl.Collator(undefined, { numeric: true });

function element(name, properties) {
  return Object.assign(document.createElement(name), properties);
}

function sorted(rows, column, sign) {
  const keyed = rows.map((row) => {
    const cell = row.cells[column];
    return { row, value: parseFloat(cell.dataset.value), text: cell.textContent.trim() };
  });
  // What has no figure stays at the bottom, whichever way the figures go.
  const rank = (key) => (Number.isNaN(key.value) ? (key.text ? 1 : 2) : 0);
  keyed.sort(
    (a, b) => rank(a) - rank(b) || sign * (rank(a) ? collator.compare(a.text, b.text) : a.value - b.value),
  );
  return keyed.map((key) => key.row);
}

function enhanceTable(table) {
  const body = table.tBodies[0];
  const headings = [...table.tHead.rows[0].cells];
  let rows = [...body.rows];
  const long = rows.length > ROWS_AT_FIRST + 4;
  let limit = long ? ROWS_AT_FIRST : Infinity;
  const filter = element("input", { type: "search", placeholder: "Filter rows", className: "filter" });
  const more = element("button", { type: "button", className: "more" });
  const empty = element("p", { className: "note", textContent: "No row matches." });

  function show() {
    const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    let matches = 0;
    for (const row of rows) {
      const text = words.length ? [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase() : "";
      row.hidden = !words.every((word) => text.includes(word)) || ++matches > limit;
    }
    more.hidden = matches <= limit;
    more.textContent = `Show all ${matches.toLocaleString("en")} rows`;
    empty.hidden = matches > 0;
  }

  headings.forEach((heading, column) => {
    if (rows.length < 2) return;
    heading.replaceChildren(element("button", { type: "button", textContent: heading.textContent }));
    heading.addEventListener("click", () => {
      const ascending = heading.getAttribute("aria-sort") !== "ascending";
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
      rows = sorted(rows, column, ascending ? 1 : -1);
      body.replaceChildren();
      rows.forEach((row) => body.append(row));
      show();
    });
  });
  filter.setAttribute("aria-label", `Filter ${table.getAttribute("aria-label")}`);
  filter.addEventListener("input", show);
  more.addEventListener("click", () => {
    limit = Infinity;
    show();
  });
  if (long || "searchable" in table.dataset) {
    table.parentNode.before(filter);
    table.parentNode.after(empty, more);
    show();
  }
}

function enhanceGallery(gallery) {
  const views = [...gallery.querySelectorAll(".view")];
  if (views.length < 2) return;
  const choice = element("select");
  choice.setAttribute("aria-label", gallery.querySelector("h4").textContent);
  choice.append(...views.map((view) => element("option", { textContent: view.dataset.label })));
  const show = () => views.forEach((view, index) => (view.hidden = index !== choice.selectedIndex));
  choice.addEventListener("change", show);
  gallery.querySelector(".heading").append(choice);
  show();
}

document.querySelectorAll("table").forEach(enhanceTable);
document.querySelectorAll(".gallery").forEach(enhanceGallery);
// A finger cannot hover, so a tap spells a mark out.
document.addEventListener("click", (event) => event.target.closest(".tag")?.classList.toggle("told"));

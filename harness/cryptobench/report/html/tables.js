"use strict";
// Sorting and filtering.
const ROWS_AT_FIRST = 10;
const collator = new Intl.Collator(undefined, { numeric: true });
const narrowScreen = matchMedia("screen and (max-width: 600px)");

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

function searchable(row, nameColumns) {
  // A mark is no name: `under-floor` must not answer for an algorithm.
  const textsOf = (node) => node.matches?.(".tag, .reason") ? [] : node.data ? [node.data] : [...node.childNodes].flatMap(textsOf);
  const cells = [...row.cells];
  return {
    row,
    names: cells.slice(0, nameColumns).flatMap(textsOf),
    others: cells.map((cell) => cell.textContent),
    libraries: [...row.querySelectorAll("[data-library]")].map((dot) => dot.dataset.library),
  };
}

// On a narrow screen a wide table's rows become cards, where each cell says what it is.
function labelCells(table, titles) {
  if (!narrowScreen.matches) return;
  for (const row of table.tBodies[0].rows) {
    titles.forEach((title, column) => (row.cells[column].dataset.label = title));
  }
}

function enhanceTable(table) {
  const body = table.tBodies[0];
  const headings = [...table.tHead.rows[0].cells];
  let rows = [...body.rows];
  const long = rows.length > ROWS_AT_FIRST + 4;
  let limit = long ? ROWS_AT_FIRST : Infinity;
  const filter = element("input", { type: "search", placeholder: "Filter rows", className: "filter", autocomplete: "off" });
  const more = element("button", { type: "button", className: "more" });
  const empty = element("p", { className: "note empty", textContent: "No row matches." });

  function show() {
    const found = () => matching(rows.map((row) => searchable(row, Number(table.dataset.names))), filter.value);
    const matches = filter.value.trim() ? found().map((it) => it.row) : rows;
    const shown = new Set(matches.slice(0, limit));
    rows.forEach((row) => row.classList.toggle("aside", !shown.has(row)));
    more.hidden = matches.length <= limit;
    more.textContent = `Show all ${matches.length.toLocaleString("en")} rows`;
    empty.hidden = matches.length > 0;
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
  if (table.classList.contains("stacks")) {
    const label = () => labelCells(table, headings.map((heading) => heading.textContent));
    narrowScreen.addEventListener("change", label);
    label();
  }
  if (long || "searchable" in table.dataset) {
    filter.setAttribute("aria-label", `Filter ${table.getAttribute("aria-label")}`);
    filter.addEventListener("input", show);
    more.addEventListener("click", () => {
      limit = Infinity;
      show();
    });
    table.addEventListener("reveal", ({ target }) => {
      if (!target.classList.contains("aside")) return;
      filter.value = "";
      more.click();
    });
    table.parentNode.before(filter);
    table.parentNode.after(empty, more);
    addEventListener("pageshow", show);
    show();
  }
}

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

// "AES-256/GCM" and "aes256gcm" both give aes, 256, gcm.
function tokens(text) {
  return text.toLowerCase().match(/\d+(?:\.\d+)?|\p{L}+/gu) ?? [];
}

// A number must match whole, and a size's unit must follow it. The last word may be unfinished.
function holds(cellTokens, term) {
  if (term.length === 2 && /^\d/.test(term[0]) && /^([kmg]i?)?b$/.test(term[1])) {
    return cellTokens.some((token, at) => token === term[0] && cellTokens[at + 1] === term[1]);
  }
  let found = 0;
  for (const token of cellTokens) {
    const mayBeUnfinished = found === term.length - 1 && !/^\d/.test(term[found]);
    if (mayBeUnfinished ? token.startsWith(term[found]) : token === term[found]) found++;
  }
  return found === term.length;
}

// Each term is looked for in the columns that name a row. Only one that no row has there is sought in the rest.
function matching(rows, query, nameColumns) {
  const terms = query.replace(/(\d)\s+(?=([kmg]i?)?b\b)/gi, "$1").split(/\s+/).map(tokens);
  let kept = rows;
  for (const term of terms.filter((term) => term.length)) {
    const within = (columns) => (row) =>
      [...row.cells].slice(0, columns).some((cell) => holds(tokens(cell.textContent), term));
    kept = kept.filter(rows.some(within(nameColumns)) ? within(nameColumns) : within(Infinity));
  }
  return kept;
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
    const matches = matching(rows, filter.value, Number(table.dataset.names));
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
    table.parentNode.before(filter);
    table.parentNode.after(empty, more);
    addEventListener("pageshow", show);
    show();
  }
}

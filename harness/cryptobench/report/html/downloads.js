"use strict";
// Tables as CSV and figures as SVG, made from the page itself.
function save(name, type, text) {
  const link = element("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

const takenNames = new Set();

// The run, the parts of the report that hold it, and its own title. No two downloads share a name.
function fileName(holder, title, ending) {
  const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const outer = wordsOf(holder.closest("[id]:not(.table)")?.id ?? "");
  const words = [...wordsOf(document.body.dataset.run), ...outer, ...wordsOf(title).filter((it) => !outer.includes(it))];
  const stem = [...words.join("-")].slice(0, 150).join("");
  let name = `${stem}.${ending}`;
  for (let number = 2; takenNames.has(name); number++) name = `${stem}-${number}.${ending}`;
  takenNames.add(name);
  return name;
}

// Such as "Results / aead / Ranking / Pixel 7: encrypt, 16 KiB".
function fullTitle(holder, title) {
  const headings = [["section", ":scope > .heading > h2"], [".part", "h3"], [".gallery", "h4"]];
  const outer = headings.map(([part, heading]) => holder.closest(part)?.querySelector(heading)?.textContent);
  return [...new Set([...outer, title].filter(Boolean))].join(" / ");
}

function csvField(text) {
  // A spreadsheet would run a name such as =1+1.
  const inert = /^[=+\-@]/.test(text) && Number.isNaN(Number(text)) ? `'${text}` : text;
  return /[",\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

const shownText = (cell) =>
  [...cell.childNodes].filter((node) => !node.matches?.("small, .tag")).map((node) => node.textContent).join("").trim();

// The unrounded figure. Where the page writes a unit beside it, it comes in one unit, which the heading names.
function numberOf(cell, unit) {
  const { value = "", unit: own } = cell.dataset;
  if (unit) return own === unit ? value : "";
  const shown = Number(shownText(cell).replaceAll(",", "").replace("\u2212", "-").replace(/^=/, ""));
  return !own && Math.abs(shown - value) <= 0.01 * Math.abs(shown) ? value : "";
}

function partsOfColumn(cells) {
  const units = new Set(cells.map((cell) => cell.dataset.unit).filter(Boolean));
  return [
    ["", shownText],
    [" (number)", (cell) => numberOf(cell)],
    ...[...units].map((unit) => [` (${unit})`, (cell) => numberOf(cell, unit)]),
    [" (95% interval)", (cell) => cell.querySelector("small:not(.detail, :has(a))")?.textContent ?? ""],
    [" (detail)", (cell) => cell.querySelector(".detail")?.firstChild?.data ?? ""],
    [" (marks)", (cell) => [...cell.querySelectorAll(".tag")].map((tag) => tag.textContent).join(" ")],
  ];
}

function csvOf(table, title) {
  const rows = [...table.tBodies[0].rows];
  const columns = [...table.tHead.rows[0].cells].flatMap((heading, column) => {
    const cells = rows.map((row) => row.cells[column]);
    return partsOfColumn(cells)
      .map(([suffix, read]) => [heading.textContent + suffix, ...cells.map((cell) => read(cell).trim())])
      .filter((texts) => texts.slice(1).some(Boolean));
  });
  columns.push(["Table", ...rows.map(() => title)], ["Run", ...rows.map(() => document.body.dataset.run)]);
  const lines = columns[0].map((_, line) => columns.map((texts) => csvField(texts[line])).join(","));
  // Without the mark, Excel reads UTF-8 as the system's own code page.
  return `\ufeff${lines.join("\r\n")}\r\n`;
}

function downloadButton(text, title, download) {
  const button = element("button", { type: "button", className: "download", textContent: text, onclick: download });
  button.setAttribute("aria-label", `${text}: ${title}`);
  return button;
}

// With its title above it, in as many lines as it needs, and its note and run as its description.
function svgOf(picture, title) {
  const FONT = 8, LINE = 11;
  const drawing = picture.querySelector("svg").cloneNode(true);
  const child = (name, textContent) => Object.assign(document.createElementNS(drawing.namespaceURI, name), { textContent });
  const { width, height } = drawing.viewBox.baseVal;
  const lines = title.match(new RegExp(`\\S.{0,${Math.floor(width / (0.62 * FONT))}}(?=\\s|$)|\\S+`, "gu")) ?? [];
  const room = LINE * lines.length + 4;
  lines.forEach((line, number) => {
    const text = drawing.appendChild(child("text", line));
    text.setAttribute("x", 2);
    text.setAttribute("y", LINE * (number + 1) - room);
    text.setAttribute("style", `font: bold ${FONT}px sans-serif`);
  });
  drawing.setAttribute("viewBox", `0 ${-room} ${width} ${height + room}`);
  drawing.setAttribute("height", `${height + room}pt`);
  const note = picture.parentNode.querySelector("figcaption").textContent.trim();
  drawing.prepend(child("title", title), child("desc", `${note} Run ${document.body.dataset.run}.`.trim()));
  return new XMLSerializer().serializeToString(drawing);
}

function offerDownloads() {
  for (const table of document.querySelectorAll("table")) {
    const title = table.getAttribute("aria-label"), name = fileName(table, title, "csv");
    const download = () => save(name, "text/csv", csvOf(table, fullTitle(table, title)));
    table.parentNode.after(downloadButton("Download CSV", title, download));
  }
  for (const picture of document.querySelectorAll("figure > [role=img]")) {
    const title = picture.getAttribute("aria-label"), name = fileName(picture, title, "svg");
    picture.after(downloadButton("Download SVG", title, () => save(name, "image/svg+xml", svgOf(picture, title))));
  }
}

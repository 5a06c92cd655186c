"use strict";
// Tables as CSV and figures as SVG, made from the page itself.
function save(name, type, text) {
  const link = element("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function fileStem(title) {
  return title.toLowerCase().replace(/[^\p{L}\d]+/gu, "-").slice(0, 100).replace(/^-|-$/g, "") || "report";
}

function csvField(text) {
  // A spreadsheet would run a name such as =1+1.
  const inert = /^[=+\-@]/.test(text) && Number.isNaN(Number(text)) ? `'${text}` : text;
  return /[",\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

const CELL_PARTS = {
  "": (cell) => [...cell.childNodes].filter((node) => !node.matches?.("small, .tag")).map((node) => node.textContent).join(""),
  " (number)": (cell) => cell.dataset.value ?? "",
  " (interval)": (cell) => cell.querySelector("small:not(.detail)")?.textContent ?? "",
  " (detail)": (cell) => cell.querySelector(".detail")?.firstChild?.data ?? "",
  " (marks)": (cell) => [...cell.querySelectorAll(".tag")].map((tag) => tag.textContent).join(" "),
};

function csvOf(table) {
  const rows = [...table.tBodies[0].rows];
  const columns = [...table.tHead.rows[0].cells].flatMap((heading, column) =>
    Object.entries(CELL_PARTS)
      .map(([suffix, read]) => [heading.textContent + suffix, ...rows.map((row) => read(row.cells[column]).trim())])
      .filter((texts) => texts.slice(1).some(Boolean)),
  );
  const lines = columns[0].map((_, line) => columns.map((texts) => csvField(texts[line])).join(","));
  // Without the mark, Excel reads UTF-8 as the system's own code page.
  return `\ufeff${lines.join("\r\n")}\r\n`;
}

function downloadButton(text, title, download) {
  const button = element("button", { type: "button", className: "download", textContent: text, onclick: download });
  button.setAttribute("aria-label", `${text}: ${title}`);
  return button;
}

function offerDownloads() {
  for (const table of document.querySelectorAll("table")) {
    const title = table.getAttribute("aria-label");
    const download = () => save(`${fileStem(title)}.csv`, "text/csv", csvOf(table));
    table.parentNode.after(downloadButton("Download CSV", title, download));
  }
  for (const picture of document.querySelectorAll("figure > [role=img]")) {
    const title = picture.getAttribute("aria-label");
    const source = () => new XMLSerializer().serializeToString(picture.querySelector("svg"));
    picture.after(downloadButton("Download SVG", title, () => save(`${fileStem(title)}.svg`, "image/svg+xml", source())));
  }
}

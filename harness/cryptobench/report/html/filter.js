"use strict";
// The one filter of the report and the lab. A row is {names, others, libraries}: three lists of texts.
// report/spellings.py gives `spellings`, which turns a config's words into those of the page.
const fold = (text) => text.toLowerCase().replaceAll("++", "pp").replace(/[^\p{L}\d]/gu, "");
const withoutCommas = (text) => text.replace(/(?<=\d)[,_](?=\d{3})/g, "");
const SIZE = /(\d+(?:\.\d+)?) ?([kmg]i?b|b)(?![\p{L}\d/])/giu;
const bytesOf = (number, unit) => Math.round(number * spellings.sizes[unit.toLowerCase()]);

// "XChaCha20-Poly1305" has words that start at X, Cha, Cha, 20, Poly and 1305.
const fields = new Map();
function fieldOf(text) {
  if (!fields.has(text)) {
    const plain = withoutCommas(text);
    const words = plain.match(/\d+(?:\.\d+)?|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}]+|\p{L}/gu) ?? [];
    const field = { letters: "", edges: new Set([0]), sizes: [] };
    for (const word of words) field.edges.add((field.letters += word.toLowerCase()).length);
    field.sizes = [...plain.matchAll(SIZE)].map(([, number, unit]) => bytesOf(number, unit));
    fields.set(text, field);
  }
  return fields.get(text);
}

// The parts must come in order, each as whole words. `looseness` 1 lets a last number be unfinished too,
// and 2 lets the first part start inside a word.
function holds({ letters, edges }, parts, looseness, from = 0, at = 0) {
  if (at === parts.length) return true;
  const part = parts[at], isNumber = /^\d/.test(part);
  const mayBeUnfinished = at === parts.length - 1 && (!isNumber || (looseness > 0 && at > 0));
  const mayStartInside = looseness > 1 && at === 0 && !isNumber;
  for (let start = letters.indexOf(part, from); start >= 0; start = letters.indexOf(part, start + 1)) {
    const end = start + part.length;
    const fits = (mayStartInside || edges.has(start)) && (mayBeUnfinished || edges.has(end));
    if (fits && holds({ letters, edges }, parts, looseness, end, at + 1)) return true;
  }
  return false;
}

const partsOf = (text) => text.toLowerCase().match(/\d+(?:\.\d+)?|\p{L}+/gu) ?? [];

// Tests of a row, from the most exact to the loosest.
function readingsOf(term) {
  const named = (test) => (row) => row.names.some((text) => test(fieldOf(text)));
  const size = new RegExp(`^${SIZE.source}$`, "iu").exec(term);
  if (size) return [named((field) => field.sizes.includes(bytesOf(size[1], size[2])))];

  const known = (table) => (Object.hasOwn(table, fold(term)) ? table[fold(term)] : undefined);
  const library = fold(known(spellings.libraries) ?? term);
  const asShown = (word) => (Object.hasOwn(spellings.words, fold(word)) ? spellings.words[fold(word)] : word);
  const typed = partsOf(term), meant = partsOf(known(spellings.words) ?? term.split("/").map(asShown).join("/"));
  const isBytes = (field) => /^\d+$/.test(term) && field.sizes.includes(Number(term));
  const anywhere = (looseness) => (row) => row.others.some((text) => holds(fieldOf(text), typed, looseness));
  return [
    (row) => row.libraries.some((name) => fold(name) === library),
    named((field) => holds(field, typed, 0) || holds(field, meant, 0) || isBytes(field)),
    named((field) => holds(field, typed, 1)),
    anywhere(0),
    named((field) => holds(field, typed, 2)),
    anywhere(2),
  ];
}

// Each term takes its most exact reading that some row has. `size=16 KiB` is one term, as in --only.
function matching(rows, query) {
  const joined = withoutCommas(query).replace(/(\d)\s+(?=([kmg]i?)?b(?![\p{L}\d]))/giu, "$1");
  const terms = joined.split(/\s+/).map((term) => term.replace(/^[a-z_]+[=:]/i, "")).filter(fold);
  return terms.reduce((kept, term) => {
    const reading = readingsOf(term).find((test) => rows.some(test));
    return reading ? kept.filter(reading) : [];
  }, rows);
}

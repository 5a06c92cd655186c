"use strict";
// The page's data, and what its other scripts share.
const lab = JSON.parse(document.getElementById("data").textContent);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function runOf(id) {
  const [startedAt, link] = lab.runs[id];
  return { id, link, day: startedAt.slice(0, 10), time: Date.parse(startedAt) };
}

const deviceOf = (series) => lab.tracks[series.track].device;

"use strict";
const lab = JSON.parse(document.getElementById("data").textContent);
const MOST_ROWS = 300;
// As series.py encodes them.
const STEPS_PER_E = 1000, NO_FIGURE = -32768;
const PLOT = { left: 58, right: 352, top: 8, bottom: 128 };

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function duration(ns) {
  const rounded = Number(ns.toPrecision(3));
  const [scale, unit] = [[1e9, "s"], [1e6, "ms"], [1e3, "µs"]].find(([size]) => rounded >= size) ?? [1, "ns"];
  const value = rounded / scale;
  return `${value >= 1000 ? Math.round(value) : value.toPrecision(3)} ${unit}`;
}

function runAt(series, position) {
  const [id, startedAt, link] = lab.runs[lab.tracks[series.track].runs[position]];
  return { id, link, day: startedAt.slice(0, 10), time: Date.parse(startedAt) };
}

function pointsOf(series) {
  const bytes = new DataView(Uint8Array.from(atob(series.codes), letter => letter.charCodeAt(0)).buffer);
  const points = [];
  for (let at = 0; at < bytes.byteLength / 2; at++) {
    const code = bytes.getInt16(2 * at, true);
    if (code === NO_FIGURE) continue;
    const ns = series.last * Math.exp((code >> 1) / STEPS_PER_E);
    points.push({ position: series.first + at, ns, doubtful: Boolean(code & 1) });
  }
  return points;
}

const deviceOf = series => lab.tracks[series.track].device;

function sideBySide(line) {
  line.latest ??= new Map(line.series.map(series => {
    const points = pointsOf(series), point = points.findLast(it => !it.doubtful) ?? points.at(-1);
    return [deviceOf(series), { ...point, run: runAt(series, point.position) }];
  }));
  const lowest = Math.min(...[...line.latest.values()].map(point => point.ns));
  const cells = lab.devices.map((_, device) => {
    const point = line.latest.get(device);
    if (!point) return html("td", {});
    const ratio = line.latest.size > 1 ? `${(point.ns / lowest).toFixed(2)}×` : "";
    return html("td", { title: point.run.id }, duration(point.ns), html("small", {}, point.doubtful ? "disturbed" : ratio));
  });
  const name = html("th", { scope: "row" }, html("a", { href: `#${line.anchor}` }, line.title), html("small", {}, line.where));
  return html("tr", {}, name, ...cells);
}

function showTable() {
  const words = document.querySelector("#cells input").value.toLowerCase().split(/\s+/);
  const lines = lab.lines.filter(line => words.every(word => `${line.title} ${line.where}`.toLowerCase().includes(word)));
  document.querySelector("#cells tbody").replaceChildren(...lines.slice(0, MOST_ROWS).map(sideBySide));
  const cut = lines.length > MOST_ROWS ? `The first ${MOST_ROWS} of ${lines.length} cells. Filter to see others.` : "";
  document.getElementById("cut").textContent = lines.length ? cut : "No cell matches.";
}

function chart(series, points, frame) {
  const x = position => PLOT.left + (PLOT.right - PLOT.left) *
    (frame.end.time > frame.start.time ? (runAt(series, position).time - frame.start.time) / (frame.end.time - frame.start.time) : 0.5);
  const [low, high] = [frame.lowest(points), frame.lowest(points) * frame.span];
  const y = ns => PLOT.bottom - (PLOT.bottom - PLOT.top) * Math.log(ns / low) / Math.log(frame.span);
  const name = lab.devices[deviceOf(series)];
  const drawing = svg("svg", { viewBox: "0 0 360 148", role: "img", "aria-label": `Times on ${name}` });
  for (const ns of [low, Math.sqrt(low * high), high]) {
    drawing.append(
      svg("path", { class: "grid", d: `M${PLOT.left} ${y(ns)}H${PLOT.right}` }),
      svg("text", { x: PLOT.left - 6, y: y(ns) + 4, "text-anchor": "end" }, duration(ns)));
  }
  const believed = points.filter(point => !point.doubtful);
  drawing.append(
    svg("text", { x: PLOT.left, y: 144 }, frame.start.day),
    svg("text", { x: PLOT.right, y: 144, "text-anchor": "end" }, frame.end.day),
    svg("polyline", { class: "times", points: believed.map(point => `${x(point.position)},${y(point.ns)}`).join(" ") }));
  for (const { position, ns, doubtful } of points) {
    const title = svg("title", {}, `${runAt(series, position).id}: ${duration(ns)}`);
    drawing.append(doubtful
      ? svg("path", { class: "doubt", d: `M${x(position) - 3} ${y(ns) - 3}l6 6m0 -6l-6 6` }, title)
      : svg("circle", { cx: x(position), cy: y(ns), r: points.length > 90 ? 1 : 2 }, title));
  }
  const steps = series.steps.map(([position, ratio, cause]) => {
    const kind = ratio > 1 ? "regression" : "improvement", run = runAt(series, position);
    drawing.append(svg("path", { class: `step ${kind}`, d: `M${x(position)} ${PLOT.top}V${PLOT.bottom}` }));
    const change = `${Math.round(100 * Math.abs(ratio - 1))}% ${ratio > 1 ? "more" : "less"} time`;
    return html("li", {}, html("a", { href: run.link }, run.day), `: ${change}; ${cause ? `likely cause: ${cause}` : "no known cause"}`);
  });
  return html("figure", {}, html("figcaption", {}, name), drawing, html("ul", {}, ...steps));
}

// Every chart spans the same dates and the same ratio of times, about its own device's level.
function frameOf(line, allPoints) {
  const ends = line.series.flatMap((series, n) => allPoints[n].map(point => runAt(series, point.position)));
  ends.sort((one, other) => one.time - other.time);
  const range = points => [Math.min(...points.map(it => it.ns)), Math.max(...points.map(it => it.ns))];
  const span = Math.max(1.2, ...allPoints.map(range).map(([low, high]) => 1.04 * high / low));
  const lowest = points => Math.sqrt(range(points)[0] * range(points)[1] / span);
  return { start: ends[0], end: ends.at(-1), span, lowest };
}

function showHistory(line) {
  const allPoints = line.series.map(pointsOf), frame = frameOf(line, allPoints);
  document.querySelector("#history h3").textContent = line.title;
  document.getElementById("where").textContent = `${line.where}.`;
  const charts = line.series.map((series, n) => chart(series, allPoints[n], frame));
  document.querySelector("#history .charts").replaceChildren(...charts);
}

function follow(hash) {
  const line = lab.lines.find(it => `#${it.anchor}` === hash);
  if (!line) return;
  showHistory(line);
  document.getElementById("history").scrollIntoView();
}

document.querySelector("#cells thead").append(html("tr", {}, ...["Cell", ...lab.devices].map(name => html("th", {}, name))));
document.querySelector("#cells input").addEventListener("input", showTable);
addEventListener("hashchange", () => follow(location.hash));
// A link to the cell that is shown already changes no hash.
addEventListener("click", event => event.target.hash === location.hash && follow(location.hash));
showTable();
if (lab.lines.length) showHistory(lab.lines.find(line => line.series.some(series => series.steps.length)) ?? lab.lines[0]);
follow(location.hash);

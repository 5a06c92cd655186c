"use strict";
// One cell's history, in a chart for each device.
// As series.py encodes them.
const STEPS_PER_E = 1000, NO_FIGURE = -32768;
const PLOT = { left: 58, right: 352, top: 8, bottom: 158 };
const MARKS = { regression: "Regression", improvement: "Improvement", lost: "Lost", unjudged: "No verdict" };
const LEAST_SPAN = 1.2, MOST_ROOM_FOR_DOUBT = 2;

function duration(ns) {
  const rounded = Number(ns.toPrecision(3));
  const [scale, unit] = [[1e9, "s"], [1e6, "ms"], [1e3, "µs"]].find(([size]) => rounded >= size) ?? [1, "ns"];
  const value = rounded / scale;
  return `${value >= 1000 ? Math.round(value) : value.toPrecision(3)} ${unit}`;
}

function pointsOf(series) {
  const bytes = new DataView(Uint8Array.from(atob(series.codes), (letter) => letter.charCodeAt(0)).buffer);
  const points = [];
  for (let at = 0; at < bytes.byteLength / 2; at++) {
    const code = bytes.getInt16(2 * at, true);
    if (code === NO_FIGURE) continue;
    const run = runOf(lab.tracks[series.track].runs[series.first + at]);
    points.push({ run, ns: series.last * Math.exp((code >> 1) / STEPS_PER_E), doubtful: Boolean(code & 1) });
  }
  return points;
}

// The nights that count set the scale. One that does not and lies far off is drawn at the edge.
function scaleOf(points) {
  const ends = (some) => [Math.min(...some.map((it) => it.ns)), Math.max(...some.map((it) => it.ns))];
  const counting = points.filter((point) => !point.doubtful);
  const [lowest, highest] = ends(points), [least, most] = ends(counting.length ? counting : points);
  const low = Math.max(lowest, least / MOST_ROOM_FOR_DOUBT), high = Math.min(highest, most * MOST_ROOM_FOR_DOUBT);
  const middle = Math.sqrt(low * high), reach = Math.sqrt(Math.max(LEAST_SPAN, (high / low) ** 1.1));
  return { low: middle / reach, high: middle * reach };
}

function chart(series, points, [start, end], { low, high }) {
  const x = (run) => PLOT.left + (PLOT.right - PLOT.left) * (end.time > start.time ? (run.time - start.time) / (end.time - start.time) : 0.5);
  const y = (ns) => PLOT.bottom - (PLOT.bottom - PLOT.top) * Math.min(1, Math.max(0, Math.log(ns / low) / Math.log(high / low)));
  const name = lab.devices[deviceOf(series)];
  const drawing = svg("svg", { viewBox: "0 0 360 178", role: "img", "aria-label": `Times on ${name}` });
  for (const ns of [0, 1, 2, 3].map((step) => low * (high / low) ** (step / 3))) {
    drawing.append(
      svg("path", { class: "grid", d: `M${PLOT.left} ${y(ns)}H${PLOT.right}` }),
      svg("text", { x: PLOT.left - 6, y: y(ns) + 4, "text-anchor": "end" }, duration(ns)));
  }
  const counting = points.filter((point) => !point.doubtful);
  drawing.append(
    svg("text", { x: PLOT.left, y: 174 }, start.day),
    svg("text", { x: PLOT.right, y: 174, "text-anchor": "end" }, end.day),
    svg("polyline", { class: "times", points: counting.map((it) => `${x(it.run)},${y(it.ns)}`).join(" ") }));
  const marks = series.marks.filter(([runId]) => runOf(runId).time >= start.time).map(([runId, kind, text, alert]) => {
    const run = runOf(runId);
    if (kind !== "unjudged") drawing.append(svg("path", { class: `mark ${kind}`, d: `M${x(run)} ${PLOT.top}V${PLOT.bottom}` }));
    const label = alert ? html("a", { href: `#${alert}` }, MARKS[kind]) : MARKS[kind];
    return html("li", {}, label, " on ", html("a", { href: run.link }, run.day), `: ${text}`);
  });
  for (const { run, ns, doubtful } of points) {
    const title = svg("title", {}, `${run.day}: ${duration(ns)}`);
    drawing.append(doubtful
      ? svg("path", { class: "doubt", d: `M${x(run) - 3} ${y(ns) - 3}l6 6m0 -6l-6 6` }, title)
      : svg("circle", { cx: x(run), cy: y(ns), r: points.length > 90 ? 1 : 2 }, title));
  }
  return html("figure", {}, html("figcaption", {}, name), drawing, html("ul", {}, ...marks));
}

// Every chart has the same dates, and unless `ownScales` the same times.
function historyOf(line, ownScales) {
  const allPoints = line.series.map(pointsOf), shared = scaleOf(allPoints.flat());
  const marked = line.series.flatMap((series) => series.marks.slice(-1).map(([runId]) => runOf(runId)));
  const runs = [...allPoints.flat().map((point) => point.run), ...marked].sort((one, other) => one.time - other.time);
  const charts = line.series.map((series, n) =>
    chart(series, allPoints[n], [runs[0], runs.at(-1)], ownScales ? scaleOf(allPoints[n]) : shared));
  const link = html("a", { href: `#${line.anchor}`, class: "away", "aria-label": `Link to ${line.title}` }, "#");
  return html("article", {}, html("h3", {}, line.title, " ", link), html("p", { class: "note" }, line.where), html("div", { class: "charts" }, ...charts));
}

"use strict";
// A zoomable Gantt chart. Axes are SVG; bars are painted on a canvas, a few to a pixel at most however many there are.

const kindColours = {
  trial: "#c2189b", launch: "#d3b6ea", build: "#a678d4", reconfigure: "#5b2a91",
  copy: "#f0993e", "write-back": "#a85200", host: "#8b95a1", state: "#8a8f3c", collective: "#12a594", waiting: "#c5e8e3",
};

function unpackLane(values, { tick_s: tick, kinds, kernels }) {
  const bars = [];
  for (let i = 0, end = 0; i < values.length; i += 6) {
    const start = end + values[i];
    end = start + values[i + 1];
    bars.push({ start: start * tick, end: end * tick, kind: kinds[values[i + 2]], kernel: kernels[values[i + 3]], bytes: values[i + 4], name: values[i + 5] });
  }
  return bars;
}

// A task that is named after its kernel's signature goes by the brief name.
function barName({ name, kernel }) {
  const brief = kernelLooks.name(kernel);
  return brief === kernel ? name : brief;
}

const firstEndingAfter = d3.bisector((bar) => bar.end).left;

// Calls paint(x, width, colour, opacity, bar) for what a lane shows. Bars thinner than a pixel pool into that pixel,
// which takes the colour of the longest and is as dark as they fill it.
function paintLane(bars, [from, to], width, paint) {
  const scale = width / (to - from);
  let pool = null;
  const flush = () => {
    if (pool) paint(pool.x, 1, pool.colour, Math.min(1, 0.25 + 0.75 * pool.filled));
    pool = null;
  };
  for (let i = firstEndingAfter(bars, from); i < bars.length && bars[i].start <= to; i++) {
    const bar = bars[i];
    const x = Math.max((bar.start - from) * scale, 0);
    const length = Math.min((bar.end - from) * scale, width) - x;
    if (length >= 1) {
      flush();
      paint(x, length > 3 ? length - 0.7 : length, bar.colour, 1, bar);
      continue;
    }
    if (pool?.x !== Math.floor(x)) flush();
    pool ??= { x: Math.floor(x), filled: 0, longest: -1 };
    pool.filled += length;
    if (length > pool.longest) [pool.longest, pool.colour] = [length, bar.colour];
  }
  flush();
}

function describeBar(bar, track) {
  const name = barName(bar);
  const kernel = kernelLooks.name(bar.kernel);
  const what = [bar.kind, kernel !== name && kernel, bar.bytes > 0 && formatSize(bar.bytes)].filter(Boolean).join(" ");
  return `${name}\n${what} on ${track.name}\n${formatTime(bar.end - bar.start)}, from ${formatTime(bar.start, bar.start, 7)}`;
}

// Colours the bars, and returns the legend: the kernels that take longest, the other kernels, and the other kinds.
function colourBars(bars) {
  const times = new Map();
  const kinds = new Set();
  for (const { kind, kernel, start, end } of bars) {
    if (kind === "kernel") times.set(kernel, (times.get(kernel) ?? 0) + end - start);
    else kinds.add(kind);
  }
  kernelLooks.learn(times);
  for (const bar of bars) bar.colour = kindColours[bar.kind] ?? kernelLooks.colour(bar.kernel);
  const named = [...kernelLooks.colours].filter(([kernel]) => times.has(kernel));
  const others = times.size - named.length;
  return [
    ...named.map(([kernel, colour]) => ({ name: kernelLooks.name(kernel) || "kernel", colour, tip: shortened(kernel, 1000) })),
    ...(others > 0 ? [{ name: `${formatCount(others)} other kernel${others > 1 ? "s" : ""}`, colour: kernelLooks.otherColour }] : []),
    ...Object.entries(kindColours).filter(([kind]) => kinds.has(kind)).map(([name, colour]) => ({ name, colour })),
  ];
}

// `packed` comes from gantt_json(). Charts that are given the same `makespan` have the same time axis.
class Gantt {
  constructor(parent, title, packed, makespan) {
    this.tracks = packed.tracks.map(({ name, lanes }) => ({ name, lanes: lanes.map((lane) => unpackLane(lane, packed)) }));
    const lastEnd = d3.max(this.tracks.flatMap((track) => track.lanes), (lane) => lane.at(-1)?.end);
    this.whole = [0, (packed.left_out > 0 ? lastEnd : Math.max(lastEnd, makespan)) || 1];
    this.shown = this.whole;
    this.entries = colourBars(this.tracks.flatMap((track) => track.lanes).flat());
    this.chart = figure(parent, title, (copy) => this.addBarsTo(copy));
    this.canvas = this.chart.plot.append("canvas");
    this.zoom = d3.zoom().scaleExtent([1, 1e8]).on("zoom", () => this.show(d3.event.transform));
    this.canvas.call(this.zoom).on("mousemove", () => showTip(this.tipAt(...d3.mouse(this.canvas.node()))))
      .on("mouseleave", () => showTip());
    const button = (text, act) => this.chart.caption.insert("button", ".save").text(text).on("click", act);
    button("Zoom in", () => this.canvas.call(this.zoom.scaleBy, 3));
    button("Zoom out", () => this.canvas.call(this.zoom.scaleBy, 1 / 3));
    button("Whole run", () => this.canvas.call(this.zoom.transform, d3.zoomIdentity));
    whenLaidOut(this.chart, (svg, width) => this.layOut(svg, width));
  }

  layOut(svg, width) {
    const names = rowNames(this.tracks.map((track) => track.name), width);
    const forLanes = ({ lanes }) => Math.min(lanes.length > 1 ? 14 * lanes.length + 4 : this.tracks.length > 12 ? 20 : 28, 120);
    const natural = (track, i) => Math.max(forLanes(track), names.height(i));
    // Browsers refuse a canvas much taller than this.
    const squeeze = Math.min(1, 8000 / d3.sum(this.tracks, natural));
    this.height = 0;
    for (const [i, track] of this.tracks.entries()) {
      Object.assign(track, { top: this.height, height: natural(track, i) * squeeze });
      this.height += track.height;
    }
    this.left = names.left;
    // A chart that is taller than a screen has its times above it too.
    const isTall = this.height > 600;
    this.top = legend(svg, this.entries, this.left, width) + (isTall ? 18 : 0);
    this.width = Math.floor(width - this.left - 4);
    this.chart.resize(this.top + this.height + 24);
    svg.append("g").attr("fill", "#f6f8fb").selectAll("rect").data(this.tracks.filter((_, i) => i % 2 === 0)).join("rect")
      .attr("x", this.left).attr("width", this.width).attr("y", (track) => this.top + track.top).attr("height", (track) => track.height);
    this.axis = svg.append("g").attr("transform", `translate(${this.left},${this.top + this.height})`);
    this.upperAxis = isTall ? svg.append("g").attr("transform", `translate(${this.left},${this.top})`) : null;
    names.draw(svg, (i) => this.top + this.tracks[i].top + this.tracks[i].height / 2)
      .attr("font-size", Math.min(12, 20 * squeeze));
    this.canvas.attr("width", this.width * devicePixelRatio).attr("height", this.height * devicePixelRatio);
    for (const side of ["left", "top", "width", "height"]) this.canvas.style(side, `${this[side]}px`);
    const extent = [[0, 0], [this.width, this.height]];
    this.canvas.call(this.zoom.extent(extent).translateExtent(extent).transform, d3.zoomIdentity);
  }

  // Calls paint(x, y, width, height, colour, opacity, label) for every mark in view.
  eachMark(paint) {
    for (const track of this.tracks) {
      const margin = Math.min(3, track.height / 8);
      const step = (track.height - 2 * margin) / track.lanes.length;
      const height = track.lanes.length > 1 && step > 3 ? step - 1 : step;
      track.lanes.forEach((bars, lane) => paintLane(bars, this.shown, this.width, (x, width, colour, opacity, bar) => {
        const label = bar && width > 34 && height >= 12 ? shortened(barName(bar), Math.floor((width - 6) / 6.2)) : "";
        paint(x, track.top + margin + lane * step, width, height, colour, opacity, label);
      }));
    }
  }

  show(transform) {
    const x = transform.rescaleX(d3.scaleLinear(this.whole, [0, this.width]));
    this.shown = x.domain();
    const timed = (axis) => axis.ticks(Math.max(2, this.width / 120)).tickFormat((time) => formatTime(time, this.shown[1], 12));
    drawAxis(this.axis, timed(d3.axisBottom(x)), this.height);
    if (this.upperAxis) drawAxis(this.upperAxis, timed(d3.axisTop(x)), 0);
    const context = this.canvas.node().getContext("2d");
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, this.width, this.height);
    context.font = `10px ${chartFont}`;
    this.eachMark((x, y, width, height, colour, opacity, label) => {
      context.globalAlpha = opacity;
      context.fillStyle = colour;
      context.fillRect(x, y, width, height);
      if (!label) return;
      context.fillStyle = inkOn(colour);
      context.fillText(label, x + 4, y + height / 2 + 3.5);
    });
  }

  addBarsTo(svg) {
    const bars = svg.append("g").attr("transform", `translate(${this.left},${this.top})`).attr("font-size", 10);
    const round = d3.format(".2~f");
    this.eachMark((x, y, width, height, colour, opacity, label) => {
      bars.append("rect").attr("x", round(x)).attr("y", round(y)).attr("width", round(width)).attr("height", round(height))
        .attr("fill", colour).attr("opacity", opacity < 1 ? round(opacity) : null);
      if (label) bars.append("text").attr("x", round(x + 4)).attr("y", round(y + height / 2 + 3.5)).attr("fill", inkOn(colour)).text(label);
    });
  }

  tipAt(x, y) {
    const track = this.tracks.find((track) => y >= track.top && y < track.top + track.height);
    if (!track) return "";
    const bars = track.lanes[Math.floor(((y - track.top) / track.height) * track.lanes.length)];
    const pixel = (this.shown[1] - this.shown[0]) / this.width;
    const time = this.shown[0] + x * pixel;
    const next = firstEndingAfter(bars, time);
    const bar = [bars[next], bars[next - 1]].find((bar) => bar && bar.start <= time + pixel && bar.end >= time - pixel);
    return bar ? describeBar(bar, track) : "";
  }
}

function inkOn(colour) {
  return d3.lab(colour).l > 62 ? "#1b2430" : "#fff";
}

"use strict";
// The report of `run` and `compare`.

const results = data.runs.map((run) => run.result);
const best = results[0];
const groups = tiedGroups(data.runs).map((runs) => runs.map((run) => run.result));
const byMakespan = data.metric === "makespan_s";
const formatValue = (value, scale) => (value === null ? "none" : metricFormat(data.metric)(value, scale));
const policiesOf = (group) => group.map((run) => run.policy);
const above = (value, reference) => (reference > 0 ? formatExcess(value / reference - 1) : "");

function usageChart(parent, title, items, result, amount, colour) {
  const most = 24;
  const shown = items.length > most ? items.filter((item) => item.busy_s > 0).sort((a, b) => b.busy_s - a.busy_s).slice(0, most) : items;
  if (shown.length === 0) return;
  const rows = shown.map((item) => ({
    name: item.name,
    label: `${d3.format(".0%")(item.utilisation)}  ${amount(item)}`,
    strong: item.name === result.bottleneck,
    parts: [{ value: item.utilisation, colour, tip: `${item.name}\nbusy for ${formatTime(item.busy_s)}` }],
  }));
  barChart(parent, items.length > most ? `${title}, the ${shown.length} busiest of ${formatCount(items.length)}` : title, rows, { format: d3.format(".0%"), most: 1 });
}

function showRun(holder, below, { result, gantt, tables, bottleneck }) {
  holder.text("");
  below.text("");
  if (gantt) {
    if (gantt.left_out > 0) {
      holder.append("p").attr("class", "note").text(`The last ${formatCount(gantt.left_out)} bars are left out; --timeline writes all.`);
    }
    new Gantt(holder, `Schedule of ${result.policy}`, gantt, result.makespan_s);
  } else {
    holder.append("p").attr("class", "note").text("To keep this page small, it has the best schedules only. 'hetsched run --report' shows any.");
  }
  const columns = holder.append("div").attr("class", "columns");
  const kernels = (device) => `${formatCount(device.executions)} kernel${device.executions === 1 ? "" : "s"}`;
  usageChart(columns, "Device utilisation", result.devices, result, kernels, timeParts[0].colour);
  const used = result.links.filter((link) => link.bytes > 0);
  usageChart(columns, "Link utilisation", used, result, (link) => formatSize(link.bytes), timeParts[1].colour);
  if (data.runs.length > 1) holder.append("p").attr("class", "note").text(bottleneck);
  if (tables) recordingTables(below, tables, result.makespan_s);
}

function metricSection() {
  const first = data.runs[0].value;
  const rows = tiedGroups(data.runs).map((runs, i) => {
    const { value } = runs[0];
    const names = runs.map((run) => run.result.policy);
    return {
      name: tieName(names),
      label: `${formatValue(value)}  ${i === 0 || value === null ? "" : above(value, first)}`,
      strong: i === 0,
      parts: [{ value: value ?? 0, colour: i === 0 ? "#6c9be3" : "#c3d2e8", tip: `${fullTieName(names)}\n${formatValue(value)}` }],
    };
  });
  barChart(section("Ranking", groups.length < results.length ? tieNote() : ""), capitalised(metricName(data.metric)), rows, { format: formatValue });
}

// Policies that tie in another metric need not tie in this chart, so there each has a row.
function makespanSection() {
  const card = section(byMakespan && results.length > 1 ? "Ranking" : "Where the time went",
    `Each instant counts under the first of compute, copy, prepare and host work that is going on anywhere. ${byMakespan && groups.length < results.length ? tieNote() : ""}`);
  const rows = byMakespan ? groups.map((group) => ({ ...group[0], policy: tieName(policiesOf(group)) })) : results;
  const label = (run) => `${formatTime(run.makespan_s)}  ${run === rows[0] || !byMakespan ? "" : above(run.makespan_s, best.makespan_s)}`;
  // Batches, drops and preemptions lower the bound of a run.
  const least = d3.min(results, (run) => run.lower_bound_s);
  const bound = least > 0 ? { value: least, name: "lower bound" } : undefined;
  breakdownChart(card, "Makespan", rows, label, bound);
}

function scheduleSection() {
  const card = section("Schedule", "Scroll to zoom, drag to move, and point at a bar for its details.");
  const tabs = card.append("div").attr("class", "tabs").selectAll("button").data(data.runs.length > 1 ? data.runs : []).join("button");
  const holder = card.append("div");
  const below = main.append("div");
  const choose = (chosen) => {
    tabs.attr("aria-pressed", (run) => run === chosen);
    showRun(holder, below, chosen);
  };
  tabs.text((run) => run.result.policy).on("click", choose);
  choose(data.runs[0]);
}

// One value if those that tie agree in it, and else their range.
function rangeText(group, key, format) {
  const [low, high] = d3.extent(group, (run) => run[key]).map((value) => (value === undefined ? "" : format(value)));
  return low === high ? low : `${low} to\n${high}`;
}

function figuresSection() {
  const ofJobs = (key) => /turnaround|slowdown|throughput|fairness/.test(key);
  const keys = Object.keys(best).filter((key) =>
    typeof best[key] === "number" && key !== "tasks" && results.some((run) => run[key]) && (data.jobs > 1 || !ofJobs(key)));
  const format = (key) => (key === "utilisation" ? formatShare : metricFormat(key));
  table(section("All figures"), [
    { title: "policy", align: "text", text: (group) => fullTieName(policiesOf(group)) },
    ...keys.map((key) => ({ title: metricName(key), text: (group) => rangeText(group, key, format(key)) })),
    { title: "bottleneck", align: "text", text: (group) => [...new Set(group.map((run) => run.bottleneck))].join(", ") },
  ], groups);
}

problems(data);
tiles([
  [capitalised(metricName(data.metric)), formatValue(data.runs[0].value), tieName(policiesOf(groups[0]))],
  !byMakespan && ["Makespan", formatTime(best.makespan_s), best.policy],
  byMakespan && best.lower_bound_s > 0 && ["Above the bound", formatShare(best.makespan_s / best.lower_bound_s - 1), `of ${formatTime(best.lower_bound_s)}`],
  best.deadline_misses > 0 && data.metric !== "deadline_misses" && ["Deadline misses", formatCount(best.deadline_misses), `${formatCount(best.dropped)} dropped`],
  best.collective_wait_s > 0 && ["Collective wait", formatTime(best.collective_wait_s), "summed over ranks"],
  ["Device utilisation", formatShare(best.utilisation), "mean over devices"],
  ["Bytes moved", formatSize(best.bytes_moved), "over all links"],
  best.energy_j > 0 && ["Energy", formatEnergy(best.energy_j), `${Number((best.energy_j / best.makespan_s).toPrecision(3))} W on average`],
  ["Bottleneck", best.bottleneck],
].filter(Boolean));
if (!byMakespan) metricSection();
makespanSection();
if (data.runs.some((run) => run.turnarounds.length > 0)) {
  const runs = data.runs.map(({ result, turnarounds }) => ({ policy: result.policy, turnarounds }));
  turnaroundChart(section("Jobs"), "Distribution of turnarounds", runs, d3.scaleOrdinal(seriesColours));
}
scheduleSection();
figuresSection();

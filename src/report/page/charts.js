const COLORS = ["#2f74d0", "#e8801a", "#1a9e77", "#b455c4", "#c9a400", "#1fb0cc", "#96613d", "#e0609a"];
const GREY = "#8a93a3";
const RED = "#d93842";
const MOST_POINTS = 3000;

const pageColor = (name) => getComputedStyle(document.body).getPropertyValue(name);
Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;
Chart.defaults.color = pageColor("--quiet");
Chart.defaults.borderColor = pageColor("--line");
Chart.defaults.font.family = "system-ui, sans-serif";
const { generateLabels } = Chart.defaults.plugins.legend.labels;
Object.assign(Chart.defaults.plugins.legend.labels, {
  boxWidth: 12,
  generateLabels: (chart) => generateLabels(chart).map((label) => ({ ...label, lineDash: [] })),
});

// A kernel keeps its colour in every chart.
const colorIndex = new Map();
function series(label, data, color, more = {}) {
  if (!color && !colorIndex.has(label)) colorIndex.set(label, colorIndex.size);
  const shade = color ?? COLORS[colorIndex.get(label) % COLORS.length];
  return { label, data, borderColor: shade, backgroundColor: shade, borderWidth: 2, ...more };
}

// Logarithmic where the values span more than a factor of ten.
function axis(text, values = [], more = {}) {
  const low = values.reduce((a, b) => Math.min(a, b), Infinity);
  const isWide = low > 0 && values.some((value) => value > 10 * low);
  const isRound = (value) => /^[125]e/.test(value.toExponential(6).replace(/\.0+e/, "e"));
  const ticks = { maxRotation: 0, callback: (value) => (isWide && !isRound(value) ? null : figure(value)) };
  return { type: isWide ? "logarithmic" : "linear", title: { display: true, text }, ticks, ...more };
}

// A point's `note` is its tooltip.
function plot(type, datasets, scales) {
  const canvas = element("canvas");
  const tooltip = { callbacks: { title: () => "", label: (item) => item.raw.note } };
  const holder = element("div", { className: "plot" }, canvas);
  // Chart.js takes its size from the page, so it waits until the canvas is there.
  queueMicrotask(() => new Chart(canvas, { type, data: { datasets }, options: { scales, plugins: { tooltip } } }));
  return holder;
}

function replaceContent(parent, ...children) {
  parent.querySelectorAll("canvas").forEach((canvas) => Chart.getChart(canvas)?.destroy());
  parent.replaceChildren(...children);
}

function card(id, title, ...children) {
  return element("section", { id }, element("h2", {}, title), ...children);
}

const isRanked = (results) => (row) =>
  results.text(row, "status") === "ok" && results.number(row, "time_us") > 0;

// The fastest row of each kernel.
function kernelWinners(results, rows) {
  const kernels = groupBy(rows.filter(isRanked(results)), (row) => results.text(row, "kernel"));
  return [...kernels.values()].map((each) => least(each, (row) => results.number(row, "time_us")));
}

// A point for each kernel's winner, and one for the copy that was timed with the best of them.
function bandwidthPoints(results, rows, place) {
  const winners = kernelWinners(results, rows).filter((row) => results.number(row, "gb_per_s") > 0);
  const point = (kernel, y, what) => ({ kernel, x: place(kernel), y, note: `${what}: ${figure(y)} GB/s` });
  const points = winners.map((row) =>
    point(results.text(row, "kernel"), results.number(row, "gb_per_s"), results.variant(row)));
  const best = least(winners, (row) => results.number(row, "time_us"));
  const copy = best && (100 * results.number(best, "gb_per_s")) / results.number(best, "copy_pct");
  return Number.isFinite(copy) ? [...points, point(null, copy, "copy")] : points;
}

// For each value of the param, the problem that is most like the chosen one in the others.
function problemsAlong(results, problems, chosen, param) {
  const others = results.family("param_").filter((other) => other !== param);
  const differs = ([row]) => (column) => results.text(row, column) !== results.text(chosen[0], column);
  const words = others.filter((other) => Number.isNaN(results.number(chosen[0], other)));
  const kin = problems.filter((rows) => Number.isFinite(results.number(rows[0], param)) &&
    !["op", "device", "driver", "cache", ...words].some(differs(rows)));
  const bySize = [...groupBy(kin, ([row]) => results.number(row, param))];
  return bySize.map(([size, each]) => [size, least(each, (rows) => others.filter(differs(rows)).length)]);
}

function bandwidthCard(results, problems, chosen) {
  const y = axis("GB/s", [], { beginAtZero: true });
  const rises = (line) => line.every(([size], i) => i === 0 || size > line[i - 1][0]);
  const axes = results.family("param_")
    .map((param) => ({ param, line: problemsAlong(results, problems, chosen, param) }))
    .filter(({ line }) => line.length > 1)
    .sort((a, b) => rises(b.line) - rises(a.line) || b.line.length - a.line.length);
  if (axes.length === 0) {
    const bars = bandwidthPoints(results, chosen, (kernel) => kernel ?? "plain copy");
    const sets = bars.map((bar) => series(bar.x, [bar], bar.kernel === null ? GREY : undefined, { maxBarThickness: 70 }));
    return bars.length > 0 && card("bandwidth", "Bandwidth of each kernel's best variant",
      plot("bar", sets, { x: { stacked: true }, y }));
  }
  const content = element("div");
  function draw(index) {
    const { param, line } = axes[index];
    const sizes = line.map(([size]) => size).sort((a, b) => a - b);
    const points = line.flatMap(([size, rows]) => bandwidthPoints(results, rows, () => size));
    const kernels = groupBy(points.sort((a, b) => a.x - b.x), (point) => point.kernel);
    const sets = [...kernels].map(([kernel, data]) => kernel === null
      ? series("plain copy", data, GREY, { borderDash: [6, 4], pointRadius: 0, pointHitRadius: 6, order: 1 })
      : series(kernel, data, undefined, { pointRadius: sizes.length > 100 ? 0 : 3 }));
    const afterBuildTicks = (scale) => { scale.ticks = sizes.map((value) => ({ value })); };
    const x = axis(shortName(param), sizes, { min: sizes[0], max: sizes.at(-1) });
    if (sizes.length <= 40) Object.assign(x, { afterBuildTicks, ticks: { maxRotation: 0, callback: String } });
    replaceContent(content, plot("line", sets, { x, y }));
  }
  draw(0);
  const controls = axes.length > 1 ? [chooser("Size", axes.map(({ param }) => shortName(param)), 0, draw)] : [];
  const section = card("bandwidth", "Bandwidth against size, for each kernel's best variant",
    element("div", { className: "controls" }, ...controls), content);
  return Object.assign(section, { className: "wide" });
}

function tradeOffCard(results, rows) {
  const measured = rows.filter((row) =>
    results.number(row, "time_us") > 0 && Number.isFinite(results.number(row, "max_ulp")));
  const points = sortedRows(results, measured, "time_us", 1).slice(0, MOST_POINTS).map((row) => {
    const [x, y] = [results.number(row, "max_ulp"), results.number(row, "time_us")];
    const kernel = results.text(row, "status") === "ok" ? results.text(row, "kernel") : null;
    return { x, y, kernel, note: `${results.variant(row)}: ${figure(y)} µs, ${figure(x)} ULP` };
  });
  const sets = [...groupBy(points, (point) => point.kernel)].map(([kernel, data]) => kernel === null
    ? series("wrong", data, RED, { pointStyle: "crossRot", pointRadius: 5 }) : series(kernel, data));
  const title = `Time against error${measured.length > points.length ? `, fastest ${points.length}` : ""}`;
  return points.length > 0 && card("trade-off", title, plot("scatter", sets, {
    x: axis("max ULP", points.map(({ x }) => x), { grace: "5%" }),
    y: axis("time µs", points.map(({ y }) => y)),
  }));
}

// Binades are spaced evenly, which is a logarithmic axis on each side of zero.
function surveyCard(results, rows) {
  const binades = rows.filter((row) => Number.isFinite(results.number(row, "binade_low")));
  const labels = results.distinct(binades, "binade_low");
  const places = new Map(labels.map((label, i) => [label, i]));
  const errors = binades.map((row) => results.number(row, "max_ulp")).filter(Number.isFinite);
  const top = errors.reduce((a, b) => Math.max(a, b), 1);
  const floor = top > 50 ? 0.1 : 0;  // A logarithmic axis has no zero.
  const point = (column) => (row) => ({
    x: places.get(results.text(row, "binade_low")),
    y: Math.min(Math.max(results.number(row, column), floor), top),
    note: `${figure(results.number(row, "binade_low"))} to ${figure(results.number(row, "binade_high"))}: ` +
      `${figure(results.number(row, column))} ULP (${column.replace("_ulp", "")})`,
  });
  const variants = [...groupBy(binades, (row) => results.variant(row))];
  const thin = { pointRadius: 0, pointHitRadius: 5, borderWidth: 1.5 };
  const sets = variants.map(([variant, each]) => series(variant, each.map(point("max_ulp")), undefined, thin));
  if (variants.length === 1) sets.push(series("mean", binades.map(point("mean_ulp")), GREY, thin));
  const failing = binades.filter((row) => results.number(row, "failures") > 0);
  if (failing.length > 0) {
    sets.unshift(series("out of tolerance", failing.map(point("max_ulp")), RED, { showLine: false, pointRadius: 2 }));
  }
  const ticks = { maxRotation: 0, maxTicksLimit: 17, callback: (i) => (i in labels ? figure(toNumber(labels[i]), 2) : null) };
  return binades.length > 0 && card("survey", "Error against input", plot("line", sets, {
    x: axis("input, by binade", [], { min: 0, max: labels.length - 1, ticks }),
    y: axis("max ULP", [floor, top], { min: floor }),
  }));
}

function ratioCard(results, gravestFirst) {
  const compared = gravestFirst.filter((row) => results.number(row, "ratio") > 0).slice(0, MOST_POINTS);
  const shades = { slower: RED, "less accurate": COLORS[3], noisy: COLORS[4], faster: COLORS[2] };
  const point = (row) => {
    const [y, low, high] = ["ratio", "ratio_lo", "ratio_hi"].map((column) => results.number(row, column));
    const problem = results.describe(row, "op", results.family("param_"));
    const note = [problem, results.variant(row), `${figure(y)} (${figure(low)} to ${figure(high)})`];
    return { x: results.number(row, "base_time_us"), y, note };
  };
  const sets = [...groupBy(compared, (row) => results.text(row, "verdict"))].map(
    ([verdict, rows]) => series(verdict, rows.map(point), shades[verdict] ?? GREY));
  return compared.length > 0 && card("ratios", "New time over base time", plot("scatter", sets, {
    x: axis("base time µs", compared.map((row) => results.number(row, "base_time_us"))),
    y: axis("ratio", [], { suggestedMin: 0.9, suggestedMax: 1.1 }),
  }));
}

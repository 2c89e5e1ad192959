const COLORS = [
  "#2f74d0",
  "#e8801a",
  "#1a9e77",
  "#b455c4",
  "#c9a400",
  "#1fb0cc",
  "#96613d",
  "#e0609a",
];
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
  const ticks = {
    maxRotation: 0,
    callback: (value) => (isWide && !isRound(value) ? null : figure(value)),
  };
  return {
    type: isWide ? "logarithmic" : "linear",
    title: { display: true, text },
    ticks,
    ...more,
  };
}

// A point's `note` is its tooltip.
function plot(type, datasets, scales) {
  const canvas = element("canvas");
  const tooltip = { callbacks: { title: () => "", label: (item) => item.raw.note } };
  const holder = element("div", { className: "plot" }, canvas);
  // Chart.js takes its size from the page, so it waits until the canvas is there.
  queueMicrotask(
    () =>
      new Chart(canvas, {
        type,
        data: { datasets },
        options: { scales, plugins: { tooltip, legend: { display: type !== "bar" } } },
      }),
  );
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

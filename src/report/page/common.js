// Text from the results only ever becomes a text node, so none of it can be markup.
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// A labelled list. `options` are texts; `onChange` gets the chosen one's index.
function chooser(label, options, chosen, onChange) {
  const select = element("select", { onchange: () => onChange(select.selectedIndex) });
  options.forEach((text) => select.append(new Option(text)));
  select.selectedIndex = chosen;
  return element("label", {}, `${label} `, select);
}

function embeddedCsv() {
  const text = document.getElementById("csv").textContent;
  return text.replaceAll("&lt;", "<").replaceAll("&amp;", "&");
}

// vkbench writes a row to a line, and an apostrophe before what would be a formula.
function splitLine(line) {
  const cells = [];
  let open = false;
  for (const part of line.split(",")) {
    cells.push(open ? `${cells.pop()},${part}` : part);
    if (part.includes('"') && part.split('"').length % 2 === 0) open = !open;
  }
  return cells.map((cell) => {
    const text = cell[0] === '"' ? cell.slice(1, -1).replaceAll('""', '"') : cell;
    return text[0] === "'" && /^'+[=+\-@]/.test(text) ? text.slice(1) : text;
  });
}

function toNumber(text) {
  return text === "" ? NaN : text === "inf" ? Infinity : text === "-inf" ? -Infinity : Number(text);
}

// Rows are arrays of text, read through the names of the columns.
class Results {
  constructor(csv) {
    [this.columns, ...this.rows] = csv.trimEnd().split("\n").map(splitLine);
    this.index = new Map(this.columns.map((name, i) => [name, i]));
  }
  has(column) {
    return this.index.has(column);
  }
  text(row, column) {
    return row[this.index.get(column)] ?? "";
  }
  number(row, column) {
    return toNumber(this.text(row, column));
  }
  varies(column) {
    return this.rows.some((row) => this.text(row, column) !== this.text(this.rows[0], column));
  }
  family(prefix) {
    return this.columns.filter((name) => name.startsWith(prefix));
  }
  describe(row, first, columns) {
    const set = columns.filter((column) => this.text(row, column) !== "");
    const settings = set.map((column) => `${shortName(column)}=${this.text(row, column)}`);
    return [this.text(row, first), ...settings].join(" ");
  }
  variant(row) {
    return this.describe(row, "kernel", this.family("tune_"));
  }
  // The values in a column, in rising order.
  distinct(rows, column) {
    const values = new Set(rows.map((row) => this.text(row, column)));
    values.delete("");
    return [...values].sort((a, b) => toNumber(a) - toNumber(b) || a.localeCompare(b));
  }
  // The rows of each problem on each device, by a name that tells them apart.
  problems() {
    const params = this.family("param_");
    const conditions = ["device", "driver", "cache"].filter((column) => this.varies(column));
    const name = (row) =>
      [this.describe(row, "op", params), ...conditions.map((c) => this.text(row, c))].join(", ");
    // Times on different inputs don't compare, so each further input makes a problem of its own.
    const firstInputs = new Map();
    return groupBy(this.rows, (row) => {
      const problem = name(row);
      const input = this.text(row, "timed_input");
      if (input !== "" && !firstInputs.has(problem)) firstInputs.set(problem, input);
      const isOther = input !== "" && input !== firstInputs.get(problem);
      return isOther ? `${problem}, timed on ${input}` : problem;
    });
  }
}

function shortName(column) {
  return column.replace(/^(param|tune|stat)_/, "");
}

function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) {
    const name = key(item);
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name).push(item);
  }
  return groups;
}

function least(items, measure) {
  return items.reduce((best, item) => (measure(item) < measure(best) ? item : best), items[0]);
}

function figure(value, digits = 4) {
  if (!Number.isFinite(value)) return String(value).replace("Infinity", "inf");
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-3 || size >= 1e7)) return value.toExponential(1);
  return size >= 10 ** digits ? value.toFixed(0) : String(Number(value.toPrecision(digits)));
}

// With its trailing zeros, so that a column of them lines up.
function measure(value) {
  const size = Math.abs(value);
  return size >= 1e-3 && size < 1e3 ? value.toPrecision(4) : figure(value);
}

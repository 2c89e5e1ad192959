const ROWS_PER_PAGE = 50;

// The columns that are measurements, with their titles, in the order shown.
const MEASURES = {
  time_us: "time µs",
  time_lo_us: "low",
  time_hi_us: "high",
  gb_per_s: "GB/s",
  gflop_per_s: "GFLOP/s",
  copy_pct: "% of copy",
  base_time_us: "base µs",
  new_time_us: "new µs",
  ratio: "ratio",
  ratio_lo: "low",
  ratio_hi: "high",
  base_max_ulp: "base ULP",
  new_max_ulp: "new ULP",
  binade_low: "inputs from",
  binade_high: "to",
  max_ulp: "max ULP",
  mean_ulp: "mean ULP",
  worst_input: "worst input",
};
const GOOD = new Set(["ok", "faster", "fixed"]);
const BAD = new Set([
  "wrong",
  "error",
  "slower",
  "less accurate",
  "now unsupported",
  "missing",
  "not compared",
]);

// Leaves out what is empty, and what is the same in every row and so stands above the table.
function shownColumns(results) {
  const varies = (column) => results.varies(column);
  const filled = (c) => results.has(c) && results.rows.some((row) => results.text(row, c) !== "");
  return [
    ...["op", ...results.family("param_")].filter(varies("op") ? filled : varies),
    ...["kernel", ...results.family("tune_"), "verdict"].filter(filled),
    ...(results.has("binade_low") ? [] : ["status"].filter(filled)),
    ...[...Object.keys(MEASURES), "failures", "wrong_specials"].filter(filled),
    ...results.family("stat_").filter(filled),
    ...["device", "cache"].filter(varies),
    ...["tolerance_override"].filter(filled),
    ...(results.has("binade_low") ? [] : ["reason", "replay"].filter(filled)),
  ];
}

// Numbers by size and then text, with empty cells last in either direction.
function sortedRows(results, rows, column, direction) {
  const keyed = rows.map((row) => {
    const text = results.text(row, column);
    const number = toNumber(text);
    const kind = text === "" ? 2 : Number.isNaN(number) ? 1 : 0;
    return { row, kind, key: kind === 0 ? number : text };
  });
  keyed.sort((a, b) => a.kind - b.kind || direction * ((a.key > b.key) - (a.key < b.key)));
  return keyed.map(({ row }) => row);
}

function saveCsv() {
  const href = URL.createObjectURL(new Blob([embeddedCsv()], { type: "text/csv" }));
  element("a", { href, download: "vkbench.csv" }).click();
}

// Only one page of rows is ever in the document, so that any number of them stays quick.
function showTable(parent, results, initialOrder) {
  const columns = shownColumns(results);
  const isNumber = columns.map((column) =>
    results.rows.every((row) => {
      const text = results.text(row, column);
      return text === "" || text.endsWith("nan") || !Number.isNaN(toNumber(text));
    }),
  );
  let ordered = initialOrder;
  let matching = ordered;
  let page = 0;

  const body = element("tbody");
  const position = element("span");
  const turn = (pages) => () => {
    page += pages;
    draw();
  };
  const back = element("button", { onclick: turn(-1) }, "Previous");
  const forward = element("button", { onclick: turn(1) }, "Next");
  const filter = element("input", {
    type: "search",
    placeholder: "Filter: wrong block_size=64",
    size: 30,
    oninput: refilter,
  });

  function cell(row, column, i) {
    const text = results.text(row, column).replaceAll("\u240A", "\n");
    if (column === "replay") return element("td", {}, element("code", { textContent: text }));
    const isVerdict = column === "status" || column === "verdict";
    const className = isNumber[i]
      ? "number"
      : column === "reason" && text
        ? "long"
        : isVerdict && BAD.has(text)
          ? "bad"
          : isVerdict && GOOD.has(text)
            ? "good"
            : "";
    return element(
      "td",
      { className },
      text && column in MEASURES ? measure(toNumber(text)) : text,
    );
  }

  function draw() {
    const first = page * ROWS_PER_PAGE;
    const shown = matching.slice(first, first + ROWS_PER_PAGE);
    body.replaceChildren(
      ...shown.map((row) => element("tr", {}, ...columns.map((column, i) => cell(row, column, i)))),
    );
    position.textContent =
      shown.length === 0
        ? "No rows"
        : `${first + 1} to ${first + shown.length} of ${matching.length.toLocaleString("en")}`;
    back.disabled = page === 0;
    forward.disabled = first + shown.length === matching.length;
  }

  // Every word must match: NAME=VALUE a cell of that column, and any other word part of any cell.
  function refilter() {
    const tests = filter.value
      .toLowerCase()
      .split(/\s+/)
      .filter(Boolean)
      .map((word) => {
        const [name, value] = word.split("=");
        const column = value && results.columns.find((c) => shortName(c).toLowerCase() === name);
        return column
          ? (row) => results.text(row, column).toLowerCase() === value
          : (row) => columns.some((c) => results.text(row, c).toLowerCase().includes(word));
      });
    matching = ordered.filter((row) => tests.every((test) => test(row)));
    page = 0;
    draw();
  }

  const titles = columns.map((column, i) => {
    const onclick = () => {
      const rising = title.getAttribute("aria-sort") !== "ascending";
      titles.forEach((each) => each.removeAttribute("aria-sort"));
      title.setAttribute("aria-sort", rising ? "ascending" : "descending");
      ordered = sortedRows(results, ordered, column, rising ? 1 : -1);
      refilter();
    };
    const title = element(
      "th",
      { className: isNumber[i] ? "number" : "", onclick },
      element("button", {}, MEASURES[column] ?? shortName(column)),
    );
    return title;
  });

  const fixed = results.family("param_").filter((column) => !results.varies(column));
  const shared = results.varies("op") ? "" : results.describe(results.rows[0] ?? [], "op", fixed);
  parent.append(
    element("h2", {}, `All results${shared && ` for ${shared}`}`),
    element(
      "div",
      { className: "controls" },
      filter,
      back,
      forward,
      position,
      element("button", { onclick: saveCsv }, "Save CSV"),
    ),
    element(
      "div",
      { className: "scroll" },
      element("table", {}, element("thead", {}, element("tr", {}, ...titles)), body),
    ),
  );
  draw();
}

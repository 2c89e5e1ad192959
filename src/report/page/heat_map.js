// Each cell is the fastest variant with those two values, shaded by how near it is to the best.
function heatTable(results, rows, down, across) {
  const time = (row) => results.number(row, "time_us");
  const best = time(least(rows.filter(isRanked(results)), time));
  const cells = groupBy(rows, (row) => `${results.text(row, down)}\n${results.text(row, across)}`);
  function cell(variants = []) {
    const fastest = least(variants.filter(isRanked(results)), time);
    if (!fastest) {
      const status = variants.length > 0 ? results.text(variants[0], "status") : "";
      return element("td", { className: BAD.has(status) ? "bad" : "quiet" }, status);
    }
    const nearness = (best / time(fastest)) ** 3;
    const title = `${results.variant(fastest)}: ${figure(time(fastest) / best, 3)} times the best`;
    const node = element(
      "td",
      { title, className: time(fastest) === best ? "best" : "" },
      measure(time(fastest)),
    );
    node.style.background = `rgb(28 96 190 / ${0.05 + 0.95 * nearness})`;
    node.style.color = nearness > 0.65 ? "white" : "";
    return node;
  }
  const heads = across ? results.distinct(rows, across) : [""];
  const corner = [down, across].filter(Boolean).map(shortName).join(" \\ ");
  const line = (head, rest) => element("tr", {}, element("th", {}, head), ...rest);
  return element(
    "table",
    { className: "heat" },
    line(
      corner,
      heads.map((head) => element("th", {}, head)),
    ),
    ...results.distinct(rows, down).map((value) =>
      line(
        value,
        heads.map((head) => cell(cells.get(`${value}\n${head}`))),
      ),
    ),
  );
}

function heatMapCard(results, problem) {
  const kernels = sortedRows(results, kernelWinners(results, problem), "time_us", 1)
    .map((winner) => {
      const name = results.text(winner, "kernel");
      const rows = problem.filter((row) => results.text(row, "kernel") === name);
      const swept = results.family("tune_").filter((c) => results.distinct(rows, c).length > 1);
      return { name, rows, swept };
    })
    .filter(({ swept }) => swept.length > 0)
    .sort((a, b) => b.rows.length - a.rows.length);
  if (kernels.length === 0) return false;

  const content = element("div");
  function draw(kernel, down, across) {
    const { rows, swept } = kernels[kernel];
    const names = swept.map(shortName);
    // Choosing the other axis's tunable swaps the two.
    const axes = [
      chooser("Down", names, down, (i) => draw(kernel, i, i === across ? down : across)),
      chooser("Across", names, across, (i) => draw(kernel, i === down ? across : down, i)),
    ];
    content.replaceChildren(
      element(
        "div",
        { className: "controls" },
        chooser(
          "Kernel",
          kernels.map(({ name }) => name),
          kernel,
          (i) => draw(i, 0, 1),
        ),
        ...(swept.length > 1 ? axes : []),
      ),
      element(
        "div",
        { className: "scroll summary" },
        heatTable(results, rows, swept[down], swept[across]),
      ),
    );
  }
  draw(0, 0, 1);
  return card("heat-map", "Best time in µs, by tunable", content);
}

// A point for each kernel's winner, and one for the copy that was timed with the best of them.
function bandwidthPoints(results, rows, place) {
  const winners = kernelWinners(results, rows).filter((row) => results.number(row, "gb_per_s") > 0);
  const point = (kernel, y, what) => ({
    kernel,
    x: place(kernel),
    y,
    note: `${what}: ${figure(y)} GB/s`,
  });
  const points = winners.map((row) =>
    point(results.text(row, "kernel"), results.number(row, "gb_per_s"), results.variant(row)),
  );
  const best = least(winners, (row) => results.number(row, "time_us"));
  const copy = best && (100 * results.number(best, "gb_per_s")) / results.number(best, "copy_pct");
  return Number.isFinite(copy) ? [...points, point(null, copy, "copy")] : points;
}

// For each value of the param, the problem that is most like the chosen one in the others.
function problemsAlong(results, problems, chosen, param) {
  const others = results.family("param_").filter((other) => other !== param);
  const differs =
    ([row]) =>
    (column) =>
      results.text(row, column) !== results.text(chosen[0], column);
  const words = others.filter((other) => Number.isNaN(results.number(chosen[0], other)));
  const kin = problems.filter(
    (rows) =>
      Number.isFinite(results.number(rows[0], param)) &&
      !["op", "device", "driver", "cache", ...words].some(differs(rows)),
  );
  const bySize = [...groupBy(kin, ([row]) => results.number(row, param))];
  return bySize.map(([size, each]) => [
    size,
    least(each, (rows) => others.filter(differs(rows)).length),
  ]);
}

function bandwidthCard(results, problems, chosen) {
  const y = axis("GB/s", [], { beginAtZero: true });
  const rises = (line) => line.every(([size], i) => i === 0 || size > line[i - 1][0]);
  const axes = results
    .family("param_")
    .map((param) => ({ param, line: problemsAlong(results, problems, chosen, param) }))
    .filter(({ line }) => line.length > 1)
    .sort((a, b) => rises(b.line) - rises(a.line) || b.line.length - a.line.length);
  if (axes.length === 0) {
    const bars = bandwidthPoints(results, chosen, (kernel) => kernel ?? "plain copy").sort(
      (a, b) => b.y - a.y,
    );
    const sets = bars.map((bar) =>
      series(bar.x, [bar], bar.kernel === null ? GREY : undefined, { maxBarThickness: 70 }),
    );
    return (
      bars.length > 0 &&
      card(
        "bandwidth",
        "Bandwidth of each kernel's best variant",
        plot("bar", sets, { x: { stacked: true }, y }),
      )
    );
  }
  const content = element("div");
  function draw(index) {
    const { param, line } = axes[index];
    const sizes = line.map(([size]) => size).sort((a, b) => a - b);
    const points = line.flatMap(([size, rows]) => bandwidthPoints(results, rows, () => size));
    const kernels = groupBy(
      points.sort((a, b) => a.x - b.x),
      (point) => point.kernel,
    );
    const sets = [...kernels].map(([kernel, data]) =>
      kernel === null
        ? series("plain copy", data, GREY, {
            borderDash: [6, 4],
            pointRadius: 0,
            pointHitRadius: 6,
            order: 1,
          })
        : series(kernel, data, undefined, { pointRadius: sizes.length > 100 ? 0 : 3 }),
    );
    const afterBuildTicks = (scale) => {
      scale.ticks = sizes.map((value) => ({ value }));
    };
    const x = axis(shortName(param), sizes, { min: sizes[0], max: sizes.at(-1) });
    if (sizes.length <= 40)
      Object.assign(x, { afterBuildTicks, ticks: { maxRotation: 0, callback: String } });
    replaceContent(content, plot("line", sets, { x, y }));
  }
  draw(0);
  const controls =
    axes.length > 1
      ? [
          chooser(
            "Size",
            axes.map(({ param }) => shortName(param)),
            0,
            draw,
          ),
        ]
      : [];
  const section = card(
    "bandwidth",
    "Bandwidth against size, for each kernel's best variant",
    element("div", { className: "controls" }, ...controls),
    content,
  );
  return Object.assign(section, { className: "wide" });
}

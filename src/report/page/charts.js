function tradeOffCard(results, rows) {
  const measured = rows.filter(
    (row) => results.number(row, "time_us") > 0 && Number.isFinite(results.number(row, "max_ulp")),
  );
  const points = sortedRows(results, measured, "time_us", 1)
    .slice(0, MOST_POINTS)
    .map((row) => {
      const [x, y] = [results.number(row, "max_ulp"), results.number(row, "time_us")];
      const kernel = results.text(row, "status") === "ok" ? results.text(row, "kernel") : null;
      return { x, y, kernel, note: `${results.variant(row)}: ${figure(y)} µs, ${figure(x)} ULP` };
    });
  const sets = [...groupBy(points, (point) => point.kernel)].map(([kernel, data]) =>
    kernel === null
      ? series("wrong", data, RED, { pointStyle: "crossRot", pointRadius: 5 })
      : series(kernel, data),
  );
  const title = `Time against error${measured.length > points.length ? `, fastest ${points.length}` : ""}`;
  return (
    points.length > 0 &&
    card(
      "trade-off",
      title,
      plot("scatter", sets, {
        x: axis(
          "max ULP",
          points.map(({ x }) => x),
          { grace: "5%" },
        ),
        y: axis(
          "time µs",
          points.map(({ y }) => y),
        ),
      }),
    )
  );
}

// Binades are spaced evenly, which is a logarithmic axis on each side of zero.
function surveyCard(results, rows) {
  const binades = rows.filter((row) => Number.isFinite(results.number(row, "binade_low")));
  const labels = results.distinct(binades, "binade_low");
  const places = new Map(labels.map((label, i) => [label, i]));
  const errors = binades.map((row) => results.number(row, "max_ulp")).filter(Number.isFinite);
  const top = errors.reduce((a, b) => Math.max(a, b), 1);
  const floor = top > 50 ? 0.1 : 0; // A logarithmic axis has no zero.
  const point = (column) => (row) => ({
    x: places.get(results.text(row, "binade_low")),
    y: Math.min(Math.max(results.number(row, column), floor), top),
    note:
      `${figure(results.number(row, "binade_low"))} to ${figure(results.number(row, "binade_high"))}: ` +
      `${figure(results.number(row, column))} ULP (${column.replace("_ulp", "")})`,
  });
  const variants = [...groupBy(binades, (row) => results.variant(row))];
  const thin = { pointRadius: 0, pointHitRadius: 5, borderWidth: 1.5 };
  const sets = variants.map(([variant, each]) =>
    series(variant, each.map(point("max_ulp")), undefined, thin),
  );
  if (variants.length === 1) sets.push(series("mean", binades.map(point("mean_ulp")), GREY, thin));
  const failing = binades.filter((row) => results.number(row, "failures") > 0);
  if (failing.length > 0) {
    sets.unshift(
      series("out of tolerance", failing.map(point("max_ulp")), RED, {
        showLine: false,
        pointRadius: 2,
      }),
    );
  }
  // Ticks stand at evenly spaced powers of two.
  const step = 2 ** Math.max(0, Math.ceil(Math.log2(labels.length / 16)));
  const exponent = (i) => Math.floor(Math.log2(Math.abs(toNumber(labels[i]))));
  const afterBuildTicks = (scale) => {
    const marked = [...labels.keys()].filter((i) => exponent(i) % step === 0);
    scale.ticks = marked.map((value) => ({ value }));
  };
  const callback = (i) => figure(Math.sign(toNumber(labels[i])) * 2 ** exponent(i), 2);
  const ticks = { maxRotation: 0, callback };
  return (
    binades.length > 0 &&
    card(
      "survey",
      "Error against input",
      plot("line", sets, {
        x: axis("input, by binade", [], { min: 0, max: labels.length - 1, ticks, afterBuildTicks }),
        y: axis("max ULP", [floor, top], { min: floor }),
      }),
    )
  );
}

function ratioCard(results, gravestFirst) {
  const compared = gravestFirst
    .filter((row) => results.number(row, "ratio") > 0)
    .slice(0, MOST_POINTS);
  const shades = { slower: RED, "less accurate": COLORS[3], noisy: COLORS[4], faster: COLORS[2] };
  const point = (row) => {
    const [y, low, high] = ["ratio", "ratio_lo", "ratio_hi"].map((column) =>
      results.number(row, column),
    );
    const problem = results.describe(row, "op", results.family("param_"));
    const note = [
      problem,
      results.variant(row),
      `${figure(y)} (${figure(low)} to ${figure(high)})`,
    ];
    return { x: results.number(row, "base_time_us"), y, note };
  };
  const sets = [...groupBy(compared, (row) => results.text(row, "verdict"))].map(
    ([verdict, rows]) => series(verdict, rows.map(point), shades[verdict] ?? GREY),
  );
  return (
    compared.length > 0 &&
    card(
      "ratios",
      "New time over base time",
      plot("scatter", sets, {
        x: axis(
          "base time µs",
          compared.map((row) => results.number(row, "base_time_us")),
        ),
        y: axis("ratio", [], { suggestedMin: 0.9, suggestedMax: 1.1 }),
      }),
    )
  );
}

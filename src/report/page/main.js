const MOST_PROBLEMS_LISTED = 2000;

function showCharts(...cards) {
  replaceContent(document.getElementById("charts"), ...cards.filter(Boolean));
}

// Shows the cards for the first problem that has any, and offers the others.
function chooseProblem(problems, hasCharts, cardsFor) {
  const listed = [...problems].filter(([, rows]) => hasCharts(rows)).slice(0, MOST_PROBLEMS_LISTED);
  const show = (index) => showCharts(...cardsFor(listed[index][1]));
  if (listed.length > 1) {
    const names = listed.map(([name]) => name);
    document.getElementById("choices").append(chooser("Charts for", names, 0, show));
  }
  if (listed.length > 0) show(0);
}

// Each of these draws the charts for its kind of report, and gives the table's first order.
function showComparison(results) {
  const order = [...BAD, "noisy", "fixed", "faster", "new", "same"];
  const place = (row) => order.indexOf(results.text(row, "verdict"));
  const rows = sortedRows(results, results.rows, "ratio", -1).sort((a, b) => place(a) - place(b));
  showCharts(ratioCard(results, rows));
  return rows;
}

function showSurveys(results) {
  chooseProblem(
    results.problems(),
    () => true,
    (rows) => [surveyCard(results, rows)],
  );
  return results.rows;
}

function showRun(results) {
  const problems = results.problems();
  const all = [...problems.values()];
  chooseProblem(
    problems,
    (rows) => rows.some((row) => results.text(row, "time_us")),
    (rows) => [
      bandwidthCard(results, all, rows),
      tradeOffCard(results, rows),
      heatMapCard(results, rows),
    ],
  );
  const isAmiss = (row) => results.text(row, "status") !== "ok";
  return all.flatMap((rows) =>
    sortedRows(results, rows, "time_us", 1).sort((a, b) => isAmiss(a) - isAmiss(b)),
  );
}

const results = new Results(embeddedCsv());
const show = results.has("verdict")
  ? showComparison
  : results.has("binade_low")
    ? showSurveys
    : showRun;
showTable(document.getElementById("rows"), results, show(results));

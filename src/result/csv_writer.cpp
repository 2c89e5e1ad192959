#include <fstream>

#include "base/error.h"
#include "base/files.h"
#include "result/cells.h"
#include "result/columns.h"
#include "result/csv.h"

namespace vkbench {
namespace fs = std::filesystem;

// The columns that depend on the rows.
struct FieldColumns {
  std::vector<std::string> params;
  std::vector<std::string> tunables;
  std::vector<std::string> statistics;

  // Says whether any was new.
  bool add(std::span<const Row> rows) {
    bool grown = false;
    for (const Row& row : rows) {
      grown |= add_names(params, row.params);
      grown |= add_names(tunables, row.tunables);
      grown |= add_names(statistics, row.statistics);
    }
    return grown;
  }
};

namespace {

void put_header(CsvBuilder& csv, const FieldColumns& names) {
  csv.names("", kFixedColumns);
  csv.names(kParamPrefix, names.params);
  csv.names(kTunablePrefix, names.tunables);
  csv.names(kStatisticPrefix, names.statistics);
  csv.names("", kExtraColumns);
}

void put_cells(CsvBuilder& csv, const FieldColumns& names, const Row& row) {
  csv.text(row.op);
  csv.text(row.kernel);
  csv.text(name_of(row.status));
  csv.text(row.reason);
  for (const auto member : {&Timing::us, &Timing::low_us, &Timing::high_us}) {
    csv.member(row.time, member);
  }
  csv.member(row.time, &Timing::samples);
  csv.number(row.gb_per_s);
  csv.number(row.copy_pct);
  for (const auto member : {&Accuracy::max_ulp, &Accuracy::mean_ulp, &Accuracy::tolerance_used,
                            &Accuracy::max_abs_err, &Accuracy::nmse}) {
    csv.member(row.accuracy, member);
  }
  csv.list(row.inputs);
  csv.text(row.cache);
  csv.integer(row.seed);
  csv.text(row.device);
  csv.text(row.driver);
  csv.text(row.shader_hash);
  csv.text(row.spec_hash);
  csv.integer(kResultsFormat);
  csv.fields(names.params, row.params);
  csv.fields(names.tunables, row.tunables);
  csv.fields(names.statistics, row.statistics);
  csv.number(row.gflop_per_s);
  csv.text(row.replay);
  csv.text(row.fault_kind ? name_of(*row.fault_kind) : "");
  std::vector<std::string> notes;
  for (const Note note : row.notes) {
    notes.emplace_back(kNoteNames.at(static_cast<std::size_t>(note)));
  }
  csv.list(notes);
  csv.text(row.device_kind ? name_of(*row.device_kind) : "");
  csv.text(row.compiler);
  csv.text(row.time ? timed_input(row) : "");
  csv.text(row.data_hash);
  for (const auto member : {&InputError::max_ulp, &InputError::mean_ulp}) {
    csv.numbers(row.input_errors, member);
  }
  csv.number(row.tolerance_override);
  for (const auto member : {&Coverage::simulated, &Coverage::workgroups}) {
    row.coverage ? csv.integer(*row.coverage.*member) : csv.text("");
  }
  csv.numbers(row.pass_us, std::identity());
}

void put_binade(CsvBuilder& csv, const Binade& binade) {
  csv.exact(binade.low);
  csv.exact(binade.high);
  csv.integer(binade.count);
  csv.integer(binade.finite_count);
  csv.exact(binade.worst_input);
  csv.exact(binade.worst_got);
  csv.exact(binade.worst_expected);
  csv.integer(binade.failures);
  csv.integer(binade.wrong_specials);
  for (const double end : {binade.failing_low, binade.failing_high}) {
    binade.failures > 0 ? csv.exact(end) : csv.text("");
  }
}

std::string lines(const FieldColumns& names, std::span<const Row> rows, bool with_header) {
  CsvBuilder csv;
  if (with_header) {
    put_header(csv, names);
    csv.end_row();
  }
  for (const Row& row : rows) {
    put_cells(csv, names, row);
    csv.end_row();
  }
  return csv.take();
}

// Changes when the file does. All absent files have the same one.
using Stamp = std::pair<std::uintmax_t, fs::file_time_type>;

Stamp stamp_of(const fs::path& path) {
  std::error_code absent;
  return {fs::file_size(path, absent), fs::last_write_time(path, absent)};
}

}  // namespace

std::string results_csv(std::span<const Row> rows) {
  FieldColumns names;
  names.add(rows);
  return lines(names, rows, true);
}

std::string survey_csv(std::span<const Survey> surveys) {
  FieldColumns names;
  for (const Survey& survey : surveys) {
    names.add({&survey.row, 1});
  }
  CsvBuilder csv;
  put_header(csv, names);
  csv.names("", kBinadeColumns);
  csv.end_row();
  for (const Survey& survey : surveys) {
    Row row = survey.row;
    if (survey.binades.empty()) {
      put_cells(csv, names, row);
      csv.names("", std::array<std::string_view, kBinadeColumns.size()>{});
      csv.end_row();
    }
    for (const Binade& binade : survey.binades) {
      row.accuracy = row.accuracy.value_or(Accuracy{});
      row.accuracy->max_ulp = binade.max_ulp;
      row.accuracy->mean_ulp = binade.mean_ulp;
      put_cells(csv, names, row);
      put_binade(csv, binade);
      csv.end_row();
    }
  }
  return csv.take();
}

struct ResultsWriter::State {
  fs::path path;
  FieldColumns names;
  std::vector<Row> rows;  // All so far, for when a new column makes us write them again.
  bool is_stream = false;
  bool started = false;
  Stamp stamp;              // As this writer found the file, or last left it.
  std::ofstream held_open;  // A named pipe's reader would otherwise stop after the first rows.
};

ResultsWriter::ResultsWriter(fs::path path, std::vector<std::string> param_names,
                             std::vector<std::string> tunable_names, std::vector<Row> kept)
    : state_(std::make_unique<State>()) {
  state_->is_stream = is_stream(path);
  state_->stamp = stamp_of(path);
  state_->path = std::move(path);
  state_->names = {std::move(param_names), std::move(tunable_names), {}};
  state_->names.add(kept);
  state_->rows = std::move(kept);
}

ResultsWriter::~ResultsWriter() = default;

void ResultsWriter::append(std::span<const Row> rows) {
  State& state = *state_;
  if (rows.empty()) {
    return;
  }
  // A header that has gone down a pipe can't take more columns.
  if (state.is_stream && state.started) {
    append_file(state.path, lines(state.names, rows, false));
    return;
  }
  if (!state.is_stream && stamp_of(state.path) != state.stamp) {
    throw UserError(
        {state.path.string()},
        "changed during this run, as if another run were writing it; give each run its own file");
  }
  const bool has_new_columns = state.names.add(rows);
  state.rows.insert(state.rows.end(), rows.begin(), rows.end());
  if (state.is_stream && state.path != "-") {
    state.held_open.open(state.path, std::ios::app);
  }
  if (has_new_columns || !state.started) {
    const bool holds_own_rows = state.rows.size() > rows.size();
    (holds_own_rows ? write_file : write_with_backup)(state.path,
                                                      lines(state.names, state.rows, true));
  } else {
    append_file(state.path, lines(state.names, rows, false));
  }
  state.started = true;
  state.stamp = stamp_of(state.path);
}

}  // namespace vkbench

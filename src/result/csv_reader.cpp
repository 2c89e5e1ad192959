#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "result/cells.h"
#include "result/columns.h"
#include "result/csv.h"
#include "result/migration.h"
#include "result/records.h"
#include "result/values.h"

namespace vkbench {
namespace {

constexpr std::uint64_t kLargestFile = std::uint64_t{512} << 20;

Status read_status(const Records& records, std::size_t at) {
  const std::string name = lower_case(records.text(at, "status"));
  for (const Status status : {Status::ok, Status::wrong, Status::unsupported, Status::error}) {
    if (name == name_of(status)) {
      return status;
    }
  }
  records.fail(at, "status", "is not ok, wrong, unsupported or error");
}

std::optional<Timing> read_time(const Records& records, std::size_t at) {
  const std::optional<double> us = records.number(at, "time_us");
  if (!us) {
    return std::nullopt;
  }
  const Timing time{*us, records.number(at, "time_lo_us").value_or(*us),
                    records.number(at, "time_hi_us").value_or(*us),
                    static_cast<std::int64_t>(records.count(at, "samples").value_or(0))};
  if (!std::isfinite(time.us) || time.us < 0) {
    records.fail(at, "time_us", "is not a time");
  }
  if (!(time.low_us <= time.us && time.us <= time.high_us)) {
    records.fail(at, "time_us", "is not between time_lo_us and time_hi_us");
  }
  return time;
}

std::optional<Accuracy> read_accuracy(const Records& records, std::size_t at) {
  const std::optional<double> max_ulp = records.number(at, "max_ulp");
  if (!max_ulp) {
    return std::nullopt;
  }
  if (!(*max_ulp >= 0)) {
    records.fail(at, "max_ulp", "is not the size of an error");
  }
  return Accuracy{*max_ulp, records.number(at, "mean_ulp").value_or(NAN),
                  records.number(at, "tolerance_used").value_or(NAN),
                  records.number(at, "max_abs_err").value_or(NAN),
                  records.number(at, "nmse").value_or(NAN)};
}

// The values that a cell lists, of an enum whose names are given in order.
template <class Enum>
std::vector<Enum> read_names(const Records& records, std::size_t at, Records::Column column,
                             std::span<const std::string_view> names) {
  std::vector<Enum> values;
  for (const std::string& item : list_items(lower_case(records.text(at, column)))) {
    const auto found = std::ranges::find(names, item);
    if (found == names.end()) {
      records.fail(at, column, "is not one that this vkbench knows");
    }
    values.push_back(static_cast<Enum>(found - names.begin()));
  }
  return values;
}

// Each ends in '|', so that no spreadsheet takes the cell for one number.
std::vector<double> read_numbers(const Records& records, std::size_t at, Records::Column column) {
  const std::string text = records.text(at, column);
  std::vector<double> numbers;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t end = rest.find('|');
    const std::optional<double> value = parse_number(rest.substr(0, end));
    if (!value || end == std::string_view::npos) {
      records.fail(at, column, "is not a list of numbers");
    }
    numbers.push_back(*value);
    rest.remove_prefix(end + 1);
  }
  return numbers;
}

std::vector<InputError> read_input_errors(const Records& records, std::size_t at,
                                          std::size_t inputs) {
  const std::vector<double> largest = read_numbers(records, at, "input_max_ulp");
  const std::vector<double> means = read_numbers(records, at, "input_mean_ulp");
  if (means.size() != largest.size() || (!largest.empty() && largest.size() != inputs)) {
    records.fail(at, "input_max_ulp", "is not a number for each input");
  }
  std::vector<InputError> errors(largest.size());
  std::ranges::transform(largest, means, errors.begin(), [](double most, double mean) {
    return InputError{most, mean};
  });
  return errors;
}

void read_kinds(const Records& records, std::size_t at, Row& row) {
  if (!records.has("device_kind")) {
    migrate_from_first_release(row);
  }
  for (const auto kind : read_names<FaultKind>(records, at, "fault_kind", kFaultKindNames)) {
    row.fault_kind = kind;
  }
  for (const auto kind : read_names<DeviceKind>(records, at, "device_kind", kDeviceKindNames)) {
    row.device_kind = kind;
  }
  for (const auto note : read_names<Note>(records, at, "notes", kNoteNames)) {
    row.notes.insert(note);
  }
}

Row read_row(const Records& records, std::size_t at) {
  Row row{.op = records.text(at, "op"),
          .kernel = records.text(at, "kernel"),
          .params = records.params(at),
          .tunables = records.tunables(at),
          .status = read_status(records, at),
          .reason = records.text(at, "reason"),
          .replay = records.text(at, "replay"),
          .time = read_time(records, at),
          .gb_per_s = records.number(at, "gb_per_s"),
          .gflop_per_s = records.number(at, "gflop_per_s"),
          .copy_pct = records.number(at, "copy_pct"),
          .accuracy = read_accuracy(records, at),
          .statistics = records.statistics(at),
          .inputs = list_items(records.text(at, "inputs")),
          .data_hash = records.text(at, "data_hash"),
          .tolerance_override = records.number(at, "tolerance_override"),
          .cache = lower_case(records.text(at, "cache")),
          .seed = records.count(at, "seed").value_or(0),
          .device = records.text(at, "device"),
          .driver = records.text(at, "driver"),
          .compiler = records.text(at, "compiler"),
          .shader_hash = records.text(at, "shader_hash"),
          .spec_hash = records.text(at, "spec_hash")};
  row.pass_us = read_numbers(records, at, "pass_us");
  row.input_errors = read_input_errors(records, at, row.inputs.size());
  read_kinds(records, at, row);
  if (const auto workgroups = records.count(at, "workgroups")) {
    row.coverage = {records.count(at, "simulated_workgroups").value_or(0), *workgroups};
  }
  if (records.count(at, "format") != kResultsFormat) {
    records.fail(at, "format", "is not one that this vkbench can read");
  }
  if (row.op.empty() || row.kernel.empty()) {
    records.fail(at, row.op.empty() ? Records::Column("op") : Records::Column("kernel"),
                 "is empty");
  }
  return row;
}

Binade read_binade(const Records& records, std::size_t at, const Accuracy& accuracy) {
  const auto number = [&](Records::Column column) {
    return records.number(at, column).value_or(0);
  };
  const auto count = [&](Records::Column column) { return records.count(at, column).value_or(0); };
  return {.low = number("binade_low"),
          .high = number("binade_high"),
          .count = count("count"),
          .finite_count = count("finite_count"),
          .max_ulp = accuracy.max_ulp,
          .mean_ulp = accuracy.mean_ulp,
          .worst_input = number("worst_input"),
          .worst_got = number("worst_got"),
          .worst_expected = number("worst_expected"),
          .failures = count("failures"),
          .wrong_specials = count("wrong_specials"),
          .failing_low = number("failing_low"),
          .failing_high = number("failing_high")};
}

// Puts the binades in order, should a spreadsheet have sorted them, and totals their errors.
void complete(Survey& survey) {
  std::ranges::stable_sort(survey.binades, [](const Binade& a, const Binade& b) {
    return !std::isnan(a.low) && (std::isnan(b.low) || a.low < b.low);
  });
  if (survey.binades.empty() || !survey.row.accuracy) {
    return;
  }
  const Binade total = total_of(survey.binades);
  survey.row.accuracy->max_ulp = total.max_ulp;
  survey.row.accuracy->mean_ulp = total.mean_ulp;
}

std::vector<Survey> read_surveys(const Records& records, std::size_t rows) {
  std::vector<Survey> surveys;
  std::unordered_map<std::string, std::size_t> index;
  for (std::size_t at = 1; at < rows; ++at) {
    if (!records.holds_result(at)) {
      continue;
    }
    const Row row = read_row(records, at);
    const auto [entry, is_new] =
        index.try_emplace(key_of(row) + row.device + row.driver + row.shader_hash, surveys.size());
    if (is_new) {
      surveys.push_back({row, {}});
    }
    if (row.accuracy && records.count(at, "count")) {
      surveys[entry->second].binades.push_back(read_binade(records, at, *row.accuracy));
    }
  }
  std::ranges::for_each(surveys, complete);
  return surveys;
}

}  // namespace

SavedResults parse_saved_results(std::string_view bytes, const std::string& file) {
  const auto is_header = [](const std::string& line) {
    const auto separates = [](char c) { return c == ',' || c == ';' || c == '\t' || c == '|'; };
    return std::ranges::count_if(line, separates) > 1 && line.find("kernel") != std::string::npos &&
           line.find("status") != std::string::npos;
  };
  const Sheet sheet(
      bytes, file,
      {is_header, "not a results file: no header with the columns op, kernel, status"});
  const Records records(sheet);
  if (records.is_survey()) {
    return {.surveys = read_surveys(records, sheet.rows())};
  }
  SavedResults saved;
  for (std::size_t at = 1; at < sheet.rows(); ++at) {
    if (records.holds_result(at)) {
      saved.rows.push_back(read_row(records, at));
    }
  }
  return saved;
}

SavedResults read_saved_results(const std::filesystem::path& path) {
  return parse_saved_results(read_file(path, kLargestFile), path.string());
}

std::vector<Row> read_results(const std::filesystem::path& path) {
  SavedResults saved = read_saved_results(path);
  for (Survey& survey : saved.surveys) {
    saved.rows.push_back(std::move(survey.row));
  }
  return std::move(saved.rows);
}

std::vector<Row> read_interrupted_results(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) {
    return {};
  }
  std::string bytes = read_file(path, kLargestFile);
  if (const std::size_t last = bytes.find_last_of("\r\n"); last != std::string::npos) {
    bytes.resize(last + 1);
  } else if (constexpr std::string_view kStart = "op,kernel,status,";
             kStart.starts_with(std::string_view(bytes).substr(0, kStart.size()))) {
    return {};
  }
  SavedResults saved = parse_saved_results(bytes, path.string());
  if (!saved.surveys.empty()) {
    throw UserError({path.string()}, "holds the results of `vkbench accuracy`, not those of a run");
  }
  return std::move(saved.rows);
}

}  // namespace vkbench

#include "report/figures.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace vkbench {

std::string figure(std::optional<double> value, int digits) {
  if (!value) {
    return {};
  }
  const double size = std::abs(*value);
  if (!(size >= 1e-3 && size < 1e7)) {
    return fmt::format("{:.2g}", *value);
  }
  const int whole_digits = static_cast<int>(std::floor(std::log10(size))) + 1;
  return fmt::format("{:.{}f}", *value, std::max(0, digits - whole_digits));
}

std::string percent(std::optional<double> value) { return value ? figure(value) + '%' : ""; }

std::string time_figure(const Row& row) { return row.time ? figure(row.time->us, 4) : ""; }

std::string interval_figure(const Row& row) {
  if (!row.time || row.time->us <= 0) {
    return {};
  }
  const Timing& time = *row.time;
  const double spread = 100 * std::max(time.us - time.low_us, time.high_us - time.us) / time.us;
  return fmt::format("±{:.{}f}%", spread, spread < 9.95 ? 1 : 0);
}

std::string ulp_figure(const Row& row) { return row.accuracy ? figure(row.accuracy->max_ulp) : ""; }

std::string grouped_digits(std::uint64_t count) {
  std::string digits = std::to_string(count);
  for (std::size_t at = digits.size(); at > 3;) {
    at -= 3;
    digits.insert(at, 1, ',');
  }
  return digits;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped_digits(count), noun, count == 1 ? "" : "s");
}

std::string describe_device(const Row& row, bool with_cache) {
  std::string text = row.device;
  if (!row.driver.empty()) {
    text += ", driver " + row.driver;
  }
  if (with_cache && !row.cache.empty()) {
    text += ", " + row.cache + " cache";
  }
  if (row.tolerance_override) {
    text += fmt::format(", with --tolerance {:g} in place of the spec's", *row.tolerance_override);
  }
  return text;
}

}  // namespace vkbench

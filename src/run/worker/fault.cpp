#include "run/worker/fault.h"

#include <fmt/format.h>

#include <cmath>

#include "run/worker/pattern.h"

namespace vkbench {
namespace {

// With enough digits to tell neighbours apart, and no sign on a NaN.
std::string number(double value, DType type) {
  const int digits = type == DType::f64 ? 17 : is_integer(type) ? 10 : 9;
  return std::isnan(value) ? "nan" : fmt::format("{:.{}g}", value, digits);
}

std::string elements(std::size_t count) {
  return fmt::format("{} element{}", count, count == 1 ? "" : "s");
}

std::string describe(const Overwrite& found) {
  const std::string& name = found.storage->name();
  const Layout& layout = found.storage->layout();
  const std::string value = number(found.first_value, layout.type);
  switch (found.kind) {
    case Overwrite::Kind::past_end:
      return fmt::format(
          "write past the end: {} behind {}; the first is at {}, {} past the last, and holds {}",
          elements(found.count), name, found.first,
          found.first + 1 - found.storage->data(0).bytes / size_of(layout.type), value);
    case Overwrite::Kind::gap:
      return fmt::format(
          "write into a gap: {} outside the view {}; the first is at {} in its buffer, and holds "
          "{}",
          elements(found.count), name, found.first, value);
    default:
      const bool inside = layout.is_dense() && found.first < element_count(layout.shape);
      return fmt::format(
          "input changed: {} of {}; the first is {}, now {}", elements(found.count), name,
          inside ? fmt::format("{}[{}]", name,
                               fmt::join(coordinates_of(found.first, layout.shape), ", "))
                 : fmt::format("at {} in its buffer", found.first),
          value);
  }
}

std::string kind_of(const Errors& errors, Cause cause) {
  const std::string name = cause.storage != nullptr ? cause.storage->name() : "an input";
  if (cause.kind == Cause::Kind::reads_gap) {
    return "read from a gap of " + name;
  }
  if (cause.kind == Cause::Kind::reads_guard) {
    const Storage::Role role = cause.storage->role();
    return role == Storage::Role::input || role == Storage::Role::zeroed_scratch
               ? "read past the end of " + name
               : fmt::format("read of {} before it is written", name);
  }
  if (errors.unwritten > 0) {
    return errors.unwritten == errors.failures
               ? "not written"
               : fmt::format("not written ({}), and wrong values", errors.unwritten);
  }
  return errors.wrong_specials > 0 ? "wrong NaN or infinity" : "wrong values";
}

std::string describe(const Storage& output, const Errors& errors,
                     std::span<const std::uint8_t> failed, Cause cause) {
  const Element& worst = errors.worst.value();
  const Shape& shape = output.layout().shape;
  const bool all_unwritten = errors.unwritten == errors.failures && cause.storage == nullptr;
  std::string text =
      fmt::format("{}: {} of {} of {}; worst {}[{}] = {}, expected {} ({:.3g} ULP, allowed {:.3g})",
                  kind_of(errors, cause), errors.failures, elements(errors.count), output.name(),
                  output.name(), fmt::join(coordinates_of(worst.position, shape), ", "),
                  all_unwritten ? "poison" : number(worst.got, output.layout().type),
                  number(worst.expected, output.layout().type), worst.ulp, worst.allowed_ulp);
  if (const std::string pattern = describe_pattern(failed, shape); !pattern.empty()) {
    text += "; " + pattern;
  }
  return text;
}

}  // namespace

std::string describe_fault(const Executable& executable, const Findings& findings, Cause cause) {
  std::vector<std::string> parts;
  for (const Overwrite& overwrite : findings.overwrites) {
    parts.push_back(describe(overwrite));
  }
  for (std::size_t index = 0; index < findings.errors.size(); ++index) {
    if (findings.errors[index].failures > 0) {
      parts.push_back(describe(*executable.storages()[index], findings.errors[index],
                               findings.failed[index], cause));
    }
  }
  if (cause.kind == Cause::Kind::unsteady) {
    parts.emplace_back(fmt::format("{}, as in a race", kRepeatsDiffer));
  }
  return fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace vkbench

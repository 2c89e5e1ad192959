#include "report/findings.h"

#include <fmt/ranges.h>

#include <cmath>
#include "base/text.h"
#include "report/traces.h"

namespace vkbench {
namespace {

// With no sign on a NaN.
std::string number(long double value, const Finding& finding) {
  return std::isnan(value) ? "nan" : fmt::format("{:.{}g}", value, finding.digits);
}

std::string elements(std::uint64_t count) {
  return fmt::format("{} element{}", count, count == 1 ? "" : "s");
}

std::string element_of(const Finding& finding) {
  return finding.index.empty()
             ? fmt::format("at {} in its buffer", finding.position)
             : fmt::format("{}[{}]", finding.tensor, fmt::join(finding.index, ", "));
}

std::string ordinal(std::size_t number) {
  constexpr std::array kEndings{"th", "st", "nd", "rd"};
  const std::size_t digit = number % 100 / 10 == 1 ? 0 : number % 10;
  return fmt::format("{}{}", number, kEndings.at(digit < kEndings.size() ? digit : 0));
}

std::string describe_axis(const AxisPattern& along, std::span<const std::int64_t> shape) {
  const auto [axis, first, last, step] = along;
  const std::size_t from_end = shape.size() - axis;
  const std::string noun = shape.size() == 1 ? "element"
                           : from_end == 1   ? "column"
                           : from_end == 2   ? "row"
                                             : fmt::format("axis-{} slice", axis);
  const bool to_the_end = last + 1 == static_cast<std::size_t>(shape[axis]);
  if (first == last) {
    return to_the_end   ? "the last " + noun
           : first == 0 ? "the first " + noun
                        : fmt::format("{} {}", noun, first);
  }
  return step > 1     ? fmt::format("every {} {}, from {}", ordinal(step), noun, first % step)
         : to_the_end ? fmt::format("the last {} {}s (from {})", last - first + 1, noun, first)
                      : fmt::format("{}s {} to {}", noun, first, last);
}

std::string remarks_on(const Finding& found) {
  std::string text = found.pattern.empty() ? "" : "; " + describe(found.pattern, found.shape);
  if (found.unclamped) {
    text += fmt::format(
        "; the reference there is {:.17g}, which overflows the type and is clamped: if the kernel "
        "should wrap, take the reference modulo the type's range",
        *found.unclamped);
  }
  if (found.looks_flushed) {
    text +=
        "; possible cause: the device flushes f16 subnormals, as it may without `float_controls: "
        "[denorm_preserve16]`";
  }
  return text;
}

std::string describe_mismatch(const std::string& kind, const Finding& found) {
  const bool holds_poison = found.kind == FaultKind::not_written && found.unwritten == found.count;
  return fmt::format(
      "{}: {} of {} of {}; worst {} = {}, expected {} ({:.3g} ULP, allowed {:.3g}){}", kind,
      found.count, elements(found.judged), found.tensor, element_of(found),
      holds_poison ? "poison" : number(found.got, found), number(found.expected, found), found.ulp,
      found.allowed_ulp, remarks_on(found));
}

std::string describe_breach(const Finding& found) {
  const std::string element = found.shape.empty() ? found.tensor : element_of(found);
  if (!found.cause.empty()) {
    return fmt::format("property {} fails at {}: {}", found.property, element, found.cause);
  }
  return fmt::format(
      "property {} fails: {} is false{}{}", found.property, element,
      found.judged > 1 ? fmt::format(", the first of {} in {}", found.count, found.judged) : "",
      remarks_on(found));
}

std::string describe_finding(const Finding& found) {
  using enum FaultKind;
  const std::string source = found.read_from.empty() ? "an input" : found.read_from;
  switch (found.kind) {
    case write_past_end:
      return fmt::format(
          "write past the end: {} behind {}; the first is at {}, {} past the last, and holds {}",
          elements(found.count), found.tensor, found.position, found.past_end,
          number(found.got, found));
    case write_into_gap:
      return fmt::format("write into a gap: {} outside the view {}; the first is {}, and holds {}",
                         elements(found.count), found.tensor, element_of(found),
                         number(found.got, found));
    case input_changed:
      return fmt::format("input changed: {} of {}; the first is {}, now {}", elements(found.count),
                         found.tensor, element_of(found), number(found.got, found));
    case nmse_exceeded:
      return fmt::format(
          "NMSE of {} is {:.3g}, allowed {:.3g}; furthest in ULP is {} = {}, expected {}",
          found.tensor, found.nmse, found.max_nmse, element_of(found), number(found.got, found),
          number(found.expected, found));
    case property_failed:
      return describe_breach(found);
    case invalid_grid:
      return fmt::format("invalid grid: an indirect dispatch finds {} in {}",
                         found.index.empty()
                             ? "counts that nothing has written"
                             : fmt::format("the counts ({}), past the device's limits,",
                                           fmt::join(found.index, ", ")),
                         found.tensor);
    case repeats_differ:
      return "outputs differ between repeats, as in a race";
    case read_from_gap:
      return describe_mismatch("read from a gap of " + source, found);
    case read_past_end:
      return describe_mismatch("read past the end of " + source, found);
    case read_before_write:
      return describe_mismatch(fmt::format("read of {} before it is written", source), found);
    case not_written:
      return describe_mismatch(
          found.unwritten == found.count
              ? "not written"
              : fmt::format("not written ({}), and wrong values", found.unwritten),
          found);
    case wrong_special:
      return describe_mismatch("wrong NaN or infinity", found);
    default:
      return describe_mismatch("wrong values", found);
  }
}

std::string places_of(const std::vector<Finding>& remarks, bool harmless) {
  std::vector<std::string> places;
  for (const Finding& remark : remarks) {
    if (is_harmless(remark) == harmless) {
      add_once(places, place_of(remark));
    }
  }
  return fmt::to_string(fmt::join(places, ", "));
}

std::string describe_note(Note note, const NoteDetails& details) {
  switch (note) {
    case Note::truncates:
      return "results are truncated toward zero, not rounded to nearest";
    case Note::repeats_differ:
      return "outputs differ between repeats, within tolerance";
    case Note::unguarded:
      return fmt::format(
          "no guard zone behind {}, so an overrun there shows only in a workgroup that is "
          "simulated",
          fmt::join(details.unguarded_tensors, ", "));
    case Note::outruns_copy:
      return "far faster than a copy, so GB/s counts bytes that it doesn't move; give the true "
             "number as the spec's `bytes`";
    case Note::not_simulated:
      return fmt::format(
          "not simulated in full: {}{}",
          details.shortfall.empty() ? "it is too large for the budget" : details.shortfall,
          details.has_errors ? "" : ", so its outputs weren't compared");
    case Note::same_value_stores:
      return "several invocations store one same value to " + places_of(details.remarks, true);
    case Note::allowed:
      return "allowed: " + places_of(details.remarks, false);
    case Note::skips_inputs:
      break;
  }
  return fmt::format("skips the inputs {}", fmt::join(details.skipped_inputs, ", "));
}

}  // namespace

std::string describe(const Diagnosis& diagnosis) {
  constexpr std::array kOccasions{"", "when run back to back: ", "after the timed runs: "};
  std::vector<std::string> parts;
  std::string traces;
  for (const Finding& finding : diagnosis.findings) {
    if (finding.trace) {
      traces += describe_traced(finding) + "\n";
    } else {
      parts.push_back(describe_finding(finding));
    }
  }
  if (!diagnosis.other_inputs.empty()) {
    parts.push_back(fmt::format("also fails on {}", fmt::join(diagnosis.other_inputs, ", ")));
  }
  if (diagnosis.may_be_loop_cap) {
    parts.emplace_back(
        "possible cause: this lavapipe silently ends an invocation's loops after 65,535 "
        "iterations in all");
  }
  return fmt::format("input {}{}: {}{}", diagnosis.input,
                     diagnosis.draw > 0 ? fmt::format(" (draw {})", diagnosis.draw) : "",
                     kOccasions.at(static_cast<std::size_t>(diagnosis.occasion)),
                     trimmed(fmt::format("{}{}", traces, fmt::join(parts, "; "))));
}

std::string describe(std::span<const AxisPattern> pattern, std::span<const std::int64_t> shape) {
  std::string text;
  for (const AxisPattern& along : pattern) {
    text += (text.empty() ? "only " : " and ") + describe_axis(along, shape);
  }
  return text;
}

std::string describe(const std::set<Note>& notes, const NoteDetails& details) {
  std::string text;
  for (const Note note : notes) {
    text += (text.empty() ? "" : "; ") + describe_note(note, details);
  }
  return text;
}

}  // namespace vkbench

#include "report/traces.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.h"
#include "result/values.h"

namespace vkbench {
namespace {

using Cause = Trace::Cause;

std::string name_at(const SourceLine& line) {
  return line.number > 0 ? fmt::format("{}:{}", line.file, line.number) : line.file;
}

std::string memory_of(const Finding& finding) {
  const MemorySpace space = finding.trace->space;
  const std::string name = finding.tensor.empty() ? "variable" : finding.tensor;
  return space == MemorySpace::push_constants ? "the push constants"
         : space == MemorySpace::shared       ? "shared " + name
                                              : name;
}

std::string element_in(const Finding& finding) {
  return memory_of(finding) +
         (finding.index.empty() ? "" : fmt::format("[{}]", fmt::join(finding.index, ", ")));
}

std::string_view verb_of(Trace::Action action) {
  constexpr std::array kVerbs{"reads",     "writes",         "updates",
                              "waits",     "turns away",     "computes",
                              "stores it", "branches on it", "indexes with it"};
  return kVerbs.at(static_cast<std::size_t>(action));
}

std::string subject_of(const Finding& finding) {
  const Trace& trace = *finding.trace;
  const std::string_view access =
      trace.events.front().action == Trace::Action::reads ? "read" : "write";
  switch (finding.kind) {
    case FaultKind::race:
      return "race on " + element_in(finding);
    case FaultKind::out_of_range:
      return trace.cause == Cause::wild_address
                 ? fmt::format("{} out of range", access)
                 : fmt::format("{} {} of {}", access,
                               trace.cause == Cause::past_end ? "past the end" : "before the start",
                               memory_of(finding));
    case FaultKind::misaligned:
      return fmt::format("misaligned {} of {}", access, element_in(finding));
    case FaultKind::divergent_barrier:
      return "divergent barrier";
    default:
      return finding.kind == FaultKind::undefined_value ? "undefined value" : "undefined behaviour";
  }
}

std::string cause_of(const Finding& finding) {
  // clang-format off
  switch (finding.trace->cause) {
    case Cause::no_barrier: return "no barrier lies between";
    case Cause::barrier_skips_memory:
      return finding.trace->space == MemorySpace::buffer ? "the barrier between needs memoryBarrierBuffer() before it, or for an image memoryBarrierImage()" : "the barrier between doesn't order shared memory";
    case Cause::other_workgroup: return "no release and acquire lie between";
    case Cause::not_coherent: return "the memory isn't `coherent`";
    case Cause::same_value: return "both store the same value";
    case Cause::before_start: case Cause::past_end:
      return fmt::format("{} is out of range for a length of {}", element_in(finding), finding.count);
    case Cause::wild_address: return "the address is in no tensor, or the index is past the descriptors";
    case Cause::alignment: return fmt::format("byte {} is no multiple of the {} that it promises", finding.position, finding.count);
    case Cause::unwritten: return element_in(finding) + " is read before it is written";
    case Cause::gap: return element_in(finding) + " lies in a gap of the view";
    case Cause::inactive_lane: return "it comes from a lane that is inactive or absent";
    case Cause::wide_shift: return "a shift by the width or more";
    case Cause::float_to_integer: return "a NaN, or a float that doesn't fit, is made an integer";
    case Cause::negative_remainder: return "% of a negative number";
    case Cause::negative_base: return "pow of a negative base";
    case Cause::bit_field: return "a bit field passes the width";
    case Cause::outside_image: return "a texel outside the image is read";
    case Cause::undefined_operand: return "the module leaves it undefined";
    case Cause::division_by_zero: return "an integer is divided by zero";
    case Cause::division_overflow: return "the least integer is divided by -1";
    case Cause::unreachable: return "a place marked unreachable is reached, as at the end of a function that returns nothing";
    case Cause::partial_subgroup: return "only a part of a subgroup multiplies cooperative matrices";
    case Cause::wide_cluster: return "a cluster is wider than the subgroup";
    case Cause::skipped_barrier: break;
  }
  // clang-format on
  return "not all invocations reach it";
}

}  // namespace

std::string describe_traced(const Finding& finding) {
  constexpr std::size_t kLongestText = 120;
  const std::vector<Trace::Event>& events = finding.trace->events;
  const auto& first = events.front().workgroup;
  const auto& last = events.back().workgroup;
  std::string text =
      fmt::format("{}, {}: {}", subject_of(finding),
                  first == last ? fmt::format("in workgroup ({})", fmt::join(first, ", "))
                                : fmt::format("between workgroups ({}) and ({})",
                                              fmt::join(first, ", "), fmt::join(last, ", ")),
                  cause_of(finding));
  const auto deed_of = [](const Trace::Event& event) {
    return fmt::format("invocation {} {}", event.invocation, verb_of(event.action));
  };
  const std::size_t places =
      std::max(name_at(events.front().line).size(), name_at(events.back().line).size());
  const std::size_t deeds = std::max(deed_of(events.front()).size(), deed_of(events.back()).size());
  for (const Trace::Event& event : events) {
    text += fmt::format("\n  {:{}}  {:{}}  {:.{}}", name_at(event.line), places, deed_of(event),
                        deeds, printable_line(event.line.text), kLongestText);
  }
  return text;
}

std::string place_of(const Finding& finding) {
  std::vector<std::string> places;
  for (const Trace::Event& event : finding.trace->events) {
    add_once(places, event.line.number > 0 ? name_at(event.line) : event.line.text);
  }
  return fmt::format("{} at {}",
                     is_harmless(finding) ? memory_of(finding) : std::string(name_of(finding.kind)),
                     fmt::join(places, " and "));
}

}  // namespace vkbench

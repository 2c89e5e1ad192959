#include "sweep/elementwise.h"

#include <algorithm>
#include <array>
#include <bit>

#include "launch/limits.h"

namespace vkbench {
namespace {

constexpr std::uint64_t kShortLength = 1024;

const Tensor* only(const Problem& problem, bool output) {
  const auto wanted = [&](const Tensor& tensor) {
    return tensor.is(output ? Tensor::Role::output : Tensor::Role::input);
  };
  return std::ranges::count_if(problem.tensors, wanted) == 1
             ? &*std::ranges::find_if(problem.tensors, wanted)
             : nullptr;
}

std::vector<Problem> sized(const Spec& spec, std::vector<Override> overrides,
                           const std::string& param, std::uint64_t length,
                           const DeviceFacts& device) {
  std::erase_if(overrides, [&](const Override& given) { return given.name == param; });
  overrides.push_back({param, std::to_string(length)});
  return make_problems(spec, overrides, device);
}

// The param that is the length of the one input and of the one output.
std::string length_param(const Spec& spec, const RunOptions& options, const DeviceFacts& device) {
  make_problems(spec, options.overrides, device);  // Reports a bad flag as what it is.
  const auto sets_length = [&](const Param& param, std::uint64_t length) {
    return std::ranges::all_of(
        sized(spec, options.overrides, param.name, length, device), [&](const Problem& problem) {
          return std::ranges::all_of(
              std::array{only(problem, false), only(problem, true)}, [&](const Tensor* tensor) {
                return tensor != nullptr && element_count(tensor->layout.shape) == length;
              });
        });
  };
  for (const Param& param : spec.params) {
    try {
      if (sets_length(param, kShortLength) && sets_length(param, 2 * kShortLength)) {
        return param.name;
      }
    } catch (const UserError&) {
      continue;  // It is no length.
    }
  }
  throw UserError({spec.given_as},
                  "`accuracy` needs an elementwise spec: one input tensor and one output, with a "
                  "param that is the length of both");
}

std::vector<Variant> surveyed_variants(const Spec& spec, const Problem& problem,
                                       const RunOptions& options) {
  std::vector<Variant> chosen;
  for (Variant& variant : make_variants(spec, problem, options.overrides, options.kernels)) {
    const bool swept =
        std::ranges::any_of(spec.kernels[variant.kernel].tunables, [&](const Tunable& tunable) {
          return std::ranges::count(options.overrides, tunable.name, &Override::name) > 0;
        });
    if (swept || chosen.empty() || chosen.back().kernel != variant.kernel) {
      chosen.push_back(std::move(variant));
    }
  }
  return chosen;
}

bool fits_grid(const Spec& spec, const ElementwiseProblem& longer, const DeviceLimits& limits) try {
  for (const Variant& variant : longer.variants) {
    const Launch launch = make_launch(spec, longer.problem, variant);
    for (const Pass& pass : launch.passes) {
      check_groups(limits, pass.groups);
    }
  }
  return true;
} catch (const Unsupported&) {
  return false;
}

}  // namespace

const Tensor& ElementwiseProblem::input() const { return *only(problem, false); }
const Tensor& ElementwiseProblem::output() const { return *only(problem, true); }

std::vector<ElementwiseProblem> elementwise_problems(const Session& session, const Spec& spec,
                                                     const RunOptions& options) {
  const std::string param = length_param(spec, options, session.facts());
  std::vector<ElementwiseProblem> problems;
  for (const Problem& problem :
       sized(spec, options.overrides, param, kShortLength, session.facts())) {
    problems.push_back({problem, param, surveyed_variants(spec, problem, options)});
  }
  return problems;
}

ElementwiseProblem lengthened(const Session& session, const Spec& spec, const RunOptions& options,
                              std::size_t index, std::uint64_t wanted) {
  ElementwiseProblem shortest = elementwise_problems(session, spec, options).at(index);
  for (std::uint64_t length = std::bit_ceil(wanted); length > kShortLength; length /= 2) {
    const Problem problem =
        sized(spec, options.overrides, shortest.length_param, length, session.facts()).at(index);
    ElementwiseProblem longer{problem, shortest.length_param,
                              surveyed_variants(spec, problem, options)};
    if (longer.variants.size() >= shortest.variants.size() &&
        fits_grid(spec, longer, session.device().limits)) {
      return longer;
    }
  }
  return shortest;
}

}  // namespace vkbench

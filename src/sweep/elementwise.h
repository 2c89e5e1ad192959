#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "spec/variant.h"
#include "sweep/options.h"
#include "sweep/session.h"

// Problems of a spec that maps one input to one output, element by element, at a length of choice.
namespace vkbench {

struct ElementwiseProblem {
  Problem problem;
  std::string length_param;
  // Each kernel's first, or all of them if the overrides name one of its tunables.
  std::vector<Variant> variants;

  const Tensor& input() const;
  const Tensor& output() const;
  std::uint64_t length() const { return element_count(input().layout.shape); }
};

// One for each combination of the overrides, with a short length. Refuses any other kind of spec.
std::vector<ElementwiseProblem> elementwise_problems(const Session& session, const Spec& spec,
                                                     const RunOptions& options);

// The one at `index` in those, grown toward `wanted` elements as far as its variants can go.
ElementwiseProblem lengthened(const Session& session, const Spec& spec, const RunOptions& options,
                              std::size_t index, std::uint64_t wanted);

}  // namespace vkbench

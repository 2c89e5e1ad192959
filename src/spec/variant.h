#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "launch/launch.h"
#include "spec/problem.h"

namespace vkbench {

// A kernel with one value for each of its tunables. Small, since a sweep can have very many.
struct Variant {
  std::size_t kernel = 0;     // In Spec::kernels.
  std::vector<Value> values;  // In the order of Kernel::tunables.
};

// The variants whose `where` holds, in the spec's order. No kernel names means all of them.
std::vector<Variant> make_variants(const Spec& spec, const Problem& problem,
                                   const std::vector<Override>& overrides,
                                   const std::vector<std::string>& kernel_names);

std::vector<Setting> settings_of(const Spec& spec, const Variant& variant);

Launch make_launch(const Spec& spec, const Problem& problem, const Variant& variant);

}  // namespace vkbench

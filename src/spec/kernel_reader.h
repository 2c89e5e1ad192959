#pragma once

#include <vector>

#include "spec/lineage.h"
#include "spec/spec.h"

namespace vkbench::spec {

// `operation` is what read_operation made of the same lineage.
std::vector<Kernel> read_kernels(const Lineage& lineage, const Spec& operation,
                                 const LoadOptions& options);

}  // namespace vkbench::spec

#pragma once

#include "spec/lineage.h"
#include "spec/rules.h"
#include "spec/spec.h"

namespace vkbench::spec {

// All of a spec but its kernels and its tolerance.
Spec read_operation(const Lineage& lineage);

std::vector<ParamLists> read_cases(const Tree& cases, const Spec& spec);

}  // namespace vkbench::spec

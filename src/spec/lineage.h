#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "spec/tree.h"

namespace vkbench::spec {

struct KernelSet {
  std::string owner;  // The name of the spec that has them.
  Tree kernels;
  Tree defaults;
};

// A spec's file with `extends` applied, but not yet interpreted.
struct Lineage {
  std::string name;
  Tree operation;            // The top-level keys, merged.
  std::vector<Tree> inputs;  // Each file's own, from the spec's up to its root-most parent's.
  std::vector<Tree> parent_params;  // Each default that a parent gave, replaced or not.
  KernelSet own;
  KernelSet parents;  // What --builtin adds.
  std::uint64_t hash = 0;
};

// The entries of `params`, then those of `optional_params`.
std::vector<Tree> params_in(const Tree& document);

Lineage read_lineage(const std::filesystem::path& path);

}  // namespace vkbench::spec

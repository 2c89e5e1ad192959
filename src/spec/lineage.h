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
  KernelSet own;
  KernelSet parents;  // What --builtin adds.
  std::uint64_t hash = 0;
};

Lineage read_lineage(const std::filesystem::path& path);

}  // namespace vkbench::spec

#pragma once

#include "spec/formats.h"
#include "spec/lineage.h"

namespace vkbench::spec {

// What a spec's expressions can name beside its scalars and tensors.
struct Vocabulary {
  Vocabulary() = default;
  explicit Vocabulary(const Lineage& lineage);

  // The words and the formats, to suggest.
  std::vector<std::string> constants() const;

  Formats formats;
  std::vector<Tree> words;  // The items of each `one_of` that mean nothing else.
  std::shared_ptr<const Definitions> definitions;
};

}  // namespace vkbench::spec

#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "expr/expression.h"
#include "spec/tree.h"

namespace vkbench::spec {

// The block formats that a spec can name: its own, and those in configs/formats/.
class Formats {
 public:
  Formats() = default;
  explicit Formats(const Tree& own);

  // Null if there is none. It lives as long as any copy of this.
  std::shared_ptr<const BlockFormat> find(const std::string& name) const;
  std::vector<std::string> names() const;

 private:
  std::map<std::string, std::shared_ptr<const BlockFormat>> own_;
};

// Adds the entries of a `functions` map.
void define_functions(const Tree& functions, Definitions& definitions);

}  // namespace vkbench::spec

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "spec/names.h"
#include "spec/text_template.h"
#include "spec/variant.h"

namespace vkbench::spec {

// One dispatch, with the kernel's defaults merged in.
struct PassRule {
  struct Element {
    std::optional<std::string> address_of;
    Expression value;  // For an address, the bytes added to it.
  };
  struct ArgumentRule {
    std::string name;
    std::vector<Element> elements;
    Location where;
  };

  struct BoundRule {
    std::variant<std::string, Expression> tensor;  // A name, or what chooses one.
    std::optional<Expression> offset;
    std::optional<Expression> bytes;
    std::optional<Expression> channels;
  };
  struct BindRule {
    std::string slot;
    std::vector<BoundRule> tensors;
    Location where;
  };

  Pass fixed;  // The parts that are the same for every variant.
  TextTemplate shader;
  Location shader_where;
  std::vector<std::filesystem::path> shader_folders;
  TextTemplate prelude;
  std::vector<Expression> local_size;
  std::vector<std::string> buffers;
  std::vector<BindRule> binds;
  std::optional<Element> indirect;
  std::vector<std::pair<std::string, TextTemplate>> defines;
  std::vector<std::pair<std::string, Expression>> constants;
  std::vector<ArgumentRule> arguments;
  std::vector<Expression> groups;
  bool folds_last = false;  // The last count is a total, for the axes that are left.
  std::optional<Expression> subgroup_size;
  std::optional<Expression> optimize;
  std::optional<Expression> robust;
};

// The keys of a pass that its kernel can also hold.
std::vector<std::string> shared_pass_keys();

struct PassContext {
  std::vector<std::string> buffers;  // The names of the tensors and the scratch buffers.
  std::vector<std::filesystem::path> include_directories;
};

PassRule read_pass(const Tree& pass, const Names& names, const PassContext& context);

Pass make_pass(const PassRule& rule, const Scope& scope);

}  // namespace vkbench::spec

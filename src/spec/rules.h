#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "spec/pass_list.h"
#include "spec/scope.h"
#include "spec/spec.h"
#include "spec/tensor_rule.h"
#include "spec/value_list.h"
#include "spec/vocabulary.h"

namespace vkbench {

// Lists for some of the params, by name.
using ParamLists = std::map<std::string, spec::ValueList>;

struct ProblemRules {
  spec::Vocabulary vocabulary;
  std::vector<std::string> scalars;  // Every name in a problem's scope.
  std::vector<spec::Let> lets;
  std::vector<Expression> requirements;
  std::vector<spec::TensorRule> tensors;
  std::optional<Expression> flops;
  std::optional<Expression> bytes;
  std::vector<ParamLists> cases;
};

struct KernelRules {
  struct InPlaceRule {
    std::size_t output = 0;  // In ProblemRules::tensors, and then the scratch.
    std::size_t input = 0;
    Location where;
  };

  Location where;
  std::vector<spec::ValueList> tunables;
  std::vector<spec::Let> lets;
  std::vector<Expression> conditions;
  std::vector<spec::TensorRule> scratch;
  std::vector<InPlaceRule> in_place;
  spec::PassList passes;
  std::optional<Expression> tolerance_ulps;
  std::optional<Expression> max_nmse;
  std::vector<ParamLists> cases;
};

}  // namespace vkbench

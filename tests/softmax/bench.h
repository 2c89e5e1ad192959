#pragma once

#include <string>
#include <vector>

#include "numerics/tensor.h"
#include "result/row.h"
#include "support/sandbox.h"

namespace vkbench::testing {

// Runs vkbench, with tensors going in through --load and coming back through --save.
class Bench {
 public:
  // Replaces an input in the runs that follow.
  void load(const std::string& name, const Shape& shape, std::vector<float> values);

  // The rows of `ENVIRONMENT vkbench ARGUMENTS`, which must end with this exit code.
  std::vector<Row> run(const std::string& arguments, int exit_code = 0,
                       const std::string& environment = "") const;

  // Runs, and keeps the tensors of the best variant for `saved`.
  std::vector<Row> run_and_save(const std::string& arguments) const;
  std::vector<double> saved(const std::string& name, const Shape& shape) const;

 private:
  Sandbox sandbox_;
  std::string loads_;
};

}  // namespace vkbench::testing

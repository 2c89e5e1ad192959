#pragma once

#include <deque>

#include "expr/job.h"
#include "expr/lowering.h"

namespace vkbench::tiles {

// The arrays of an evaluator, and the jobs that will fill them.
struct Workload {
  Array& add_temporary(const std::string& name, DType type, const Shape& shape);

  Graph lower(const Statement& statement, const Shape& shape,
              std::optional<DType> stored_as = {}) const {
    return tiles::lower(statement, shape, {scalars, tensors, *targets}, stored_as);
  }
  Job& add_statement(Graph graph, Array& target);
  // Refuses the job that takes the work past the limit.
  Job& add(Job job);

  Scope scalars;
  double max_work = 0;
  Tensors tensors;
  std::deque<Array> arrays;
  std::vector<Job> jobs;

  // Of the program in hand.
  const Targets* targets = nullptr;
  RandomKey key;
  double work = 0;
};

}  // namespace vkbench::tiles

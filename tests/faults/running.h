#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "result/csv.h"
#include "support/sandbox.h"

namespace vkbench {

inline void PrintTo(const Row& row, std::ostream* out) {
  *out << row.kernel << " " << name_of(row.status) << ": " << row.reason;
}

}  // namespace vkbench

namespace vkbench::testing {

struct Sweep {
  int exit_code = 0;
  std::vector<Row> rows;
};

inline Sweep run_sweep(const Sandbox& sandbox, const std::string& command) {
  const Outcome outcome = sandbox.run(command + " --csv -");
  if (outcome.out.empty()) {
    ADD_FAILURE() << command << " gave no rows:\n" << outcome.err;
    return {outcome.exit_code, {}};
  }
  return {outcome.exit_code, parse_saved_results(outcome.out, "standard output").rows};
}

// Runs kernels of the spec in one of the folders here. These tests are of what the device shows, so
// the simulator must not get there first.
inline Sweep run_kernels(const Sandbox& sandbox, const std::string& folder,
                         const std::string& kernels, const std::string& flags = "") {
  return run_sweep(
      sandbox,
      fmt::format("vkbench \"$SOURCE/tests/faults/{}/spec.yaml\" --sanitize off --kernel {} {}",
                  folder, kernels, flags));
}

}  // namespace vkbench::testing

#include "bench.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <span>

#include "numerics/npy.h"
#include "numerics/tensor_file.h"
#include "result/csv.h"

namespace vkbench::testing {

void Bench::load(const std::string& name, const Shape& shape, std::vector<float> values) {
  write_npy(sandbox_.path(name + ".npy"),
            {DType::f32, shape, std::as_writable_bytes(std::span(values))});
  loads_ += fmt::format(" --load {0}={0}.npy", name);
}

std::vector<Row> Bench::run(const std::string& arguments, int exit_code,
                            const std::string& environment) const {
  const Outcome outcome =
      sandbox_.run(fmt::format("{} vkbench {}{} --csv rows.csv", environment, arguments, loads_));
  EXPECT_EQ(outcome.exit_code, exit_code) << arguments << '\n' << outcome.out << outcome.err;
  return read_results(sandbox_.path("rows.csv"));
}

std::vector<Row> Bench::run_and_save(const std::string& arguments) const {
  return run(arguments + " --save saved");
}

std::vector<double> Bench::saved(const std::string& name, const Shape& shape) const {
  std::vector<double> values(element_count(shape));
  read_tensor_file({sandbox_.path("saved/" + name + ".npy")},
                   {DType::f64, shape, std::as_writable_bytes(std::span(values))});
  return values;
}

}  // namespace vkbench::testing

// Inputs on which widely used shaders go wrong.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "checker.h"
#include "numerics/npy.h"
#include "numerics/tensor_file.h"

namespace vkbench::testing {
namespace {

// Tensors are of `rank`, with all their elements in the last dimension.
std::vector<double> results(const std::string& op, const std::string& flags, std::vector<float> x,
                            std::size_t outputs, std::size_t rank = 1) {
  const auto view = [&](auto& values, DType type) {
    Shape shape(rank, 1);
    shape.back() = std::ssize(values);
    return TensorView{type, shape, std::as_writable_bytes(std::span(values))};
  };
  const Sandbox sandbox;
  write_npy(sandbox.path("x.npy"), view(x, DType::f32));
  check_only(sandbox, op, flags + " --load x=x.npy --save saved");
  std::vector<double> y(outputs);
  read_tensor_file({sandbox.path("saved/y.npy")}, view(y, DType::f64));
  return y;
}

struct Known {
  std::string op;
  std::string flags;
  std::vector<float> x;
  std::vector<double> y;  // From mpmath, at the f32 nearest to x.
  double ulps = 4;
};

class KnownValues : public ::testing::TestWithParam<Known> {};

TEST_P(KnownValues, AreMet) {
  const Known& known = GetParam();
  const std::vector<double> y = results(
      known.op, fmt::format("--n {} {}", known.x.size(), known.flags), known.x, known.x.size());
  for (std::size_t i = 0; i < y.size(); ++i) {
    EXPECT_NEAR(y[i], known.y[i], known.ulps * ulp(known.y[i], DType::f32)) << "at " << known.x[i];
  }
}

INSTANTIATE_TEST_SUITE_P(
    Elementwise, KnownValues,
    ::testing::ValuesIn(std::vector<Known>{
        {"tanh", "", {1e-8F, 46}, {9.999999939e-9, 1.0}},
        {"gelu", "", {-5, -13.24F, 20.625}, {-2.291796197e-7, -1.053178246e-80, 20.625}},
        {"gelu_erf", "", {-6}, {-5.91952587e-9}},
        {"softplus", "", {-17}, {4.139937633e-8}},
        {"elu", "", {-1e-8F}, {-9.999999889e-9}},
        {"expm1", "", {1e-8F}, {9.999999989e-9}},
        {"silu", "", {-89, -INFINITY}, {-1.98235357e-37, 0}},
        {"silu_back", "--has-grad false", {-1.2784646F}, {-2.827039668e-9}},
        {"sin", "", {10000, 1e30F}, {-0.3056143889, -0.7911634385}},
        {"round", "", {0.49999997F, 8388609, 2.5, -2.5}, {0, 8388609, 3, -3}, 0},
        {"step", "", {0, -0.0F, 1e-30F}, {0, 0, 1}, 0},
        // 0x3C01, where truncation gives 0x3C00.
        {"abs", "--out-dtype f16", {1.000732421875}, {1.0009765625}, 0},
        {"neg", "--x-offset 1 --y-offset 1", {1, 2, 3, 4, 5}, {-1, -2, -3, -4, -5}, 0},
    }),
    [](const auto& test) { return test.param.op; });

// The source of each output, when x holds its own indices.
std::vector<double> sources(std::int64_t in, std::int64_t out) {
  std::vector<float> x(in);
  std::iota(x.begin(), x.end(), 0.0F);
  return results("upscale", fmt::format("--in0 {} --in1 1 --in2 1 --out0 {} --out1 1", in, out), x,
                 out, 4);
}

TEST(Upscale, DoesNotRoundItsFactor) { EXPECT_EQ(sources(14, 16).at(8), 7); }

TEST(Upscale, EndsOnTheLastSource) { EXPECT_EQ(sources(8388610, 16777220).back(), 8388609); }

}  // namespace
}  // namespace vkbench::testing

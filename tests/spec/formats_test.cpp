// The built-in block formats, against ggml's own library.

#include <dlfcn.h>

#include <cmath>
#include <random>

#include "expr/blocks.h"
#include "expr/evaluator.h"
#include "fixture.h"
#include "spec/formats.h"

namespace vkbench::testing {
namespace {

using Floats = std::vector<float>;
using Bytes = std::vector<std::byte>;

class BuiltInFormat : public ::testing::TestWithParam<std::string> {
 protected:
  static constexpr std::int64_t kBlocks = 3000;

  void SetUp() override {
    if (std::string_view(VKBENCH_GGML).empty()) {
      GTEST_SKIP() << "ggml's library comes from conda-forge";
    }
    library_ = dlopen(VKBENCH_GGML, RTLD_NOW);
    ASSERT_NE(library_, nullptr) << dlerror();
  }

  template <class From, class To>
  void call_ggml(std::string function, const std::vector<From>& from, std::vector<To>& to) const {
    if (const std::size_t at = function.find("_k"); at != std::string::npos) {
      function[at + 1] = 'K';
    }
    void* const found = dlsym(library_, function.c_str());
    ASSERT_NE(found, nullptr) << function;
    reinterpret_cast<void (*)(const void*, void*, std::int64_t)>(found)(from.data(), to.data(),
                                                                        count_);
  }

  Floats decoded_by_ggml(Bytes blocks) const {
    // It never decodes q8_1, which is q8_0 with a sum in bytes 2 and 3.
    const bool has_sum = GetParam() == "q8_1";
    if (has_sum) {
      std::erase_if(blocks, [at = 0](std::byte) mutable { return at++ % 36 / 2 == 1; });
    }
    Floats values(count_);
    call_ggml("dequantize_row_" + (has_sum ? "q8_0" : GetParam()), blocks, values);
    return values;
  }

  void* library_ = nullptr;
  std::shared_ptr<const BlockFormat> format_ = spec::Formats().find(GetParam());
  std::int64_t count_ = kBlocks * format_->type.elements;
  Bytes blocks_ = Bytes(kBlocks * format_->type.bytes);
  std::mt19937 random_{1};
};

TEST_P(BuiltInFormat, DecodesRandomBytesBitForBit) {
  std::ranges::generate(blocks_, [&] { return static_cast<std::byte>(random_()); });
  Floats values(count_);
  decode_blocks(*format_, blocks_, std::as_writable_bytes(std::span(values)));
  const Floats expected = decoded_by_ggml(blocks_);
  for (std::size_t at = 0; at < values.size(); ++at) {
    ASSERT_TRUE(std::bit_cast<std::uint32_t>(values[at]) ==
                    std::bit_cast<std::uint32_t>(expected[at]) ||
                (std::isnan(values[at]) && std::isnan(expected[at])))
        << at << ": " << values[at] << " for " << expected[at];
  }
}

// ggml searches for the best scales of some formats, and we take the plain ones.
TEST_P(BuiltInFormat, EncodesNearlyAsWellAsGgml) {
  Floats values(count_);
  std::ranges::generate(values, [&, normal = std::normal_distribution<float>()]() mutable {
    return normal(random_);
  });
  std::fill_n(values.begin(), format_->type.elements, 0);
  const auto squared_error = [&] {
    const Floats decoded = decoded_by_ggml(blocks_);
    double sum = 0;
    for (std::size_t at = 0; at < values.size(); ++at) {
      sum += std::pow(decoded[at] - values[at], 2);
    }
    return sum;
  };
  call_ggml("quantize_row_" + GetParam() + "_ref", values, blocks_);
  const double theirs = squared_error();

  std::ranges::fill(blocks_, std::byte{0});
  Evaluator evaluator({}, {.slab_bytes = 20000});
  evaluator.bind("x", TensorView{DType::f32,
                                 {kBlocks, format_->type.elements},
                                 std::as_writable_bytes(std::span(values))});
  const TensorView blocks{DType::u8, {kBlocks, format_->type.bytes}, blocks_};
  evaluator.add(Program("w[b, i] = x[b, i]", {}), {{"w", {blocks, DType::f32, format_.get()}}})
      .run();
  EXPECT_LT(squared_error(), 1.5 * theirs);
}

INSTANTIATE_TEST_SUITE_P(Formats, BuiltInFormat, ::testing::ValuesIn(spec::Formats().names()),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace vkbench::testing

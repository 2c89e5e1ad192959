// Every way through the shared shader, including the variants that only a GPU is offered.
#include <gmock/gmock.h>

#include "checker.h"

namespace vkbench::testing {
namespace {

struct View {
  std::string name;
  std::string op;
  std::string flags;
};

class Views : public ::testing::TestWithParam<View> {};

TEST_P(Views, PassEveryCheck) {
  const std::vector<Row> rows =
      check_only(Sandbox(), GetParam().op, GetParam().flags + " --input uniform");
  EXPECT_THAT(rows, ::testing::Not(::testing::IsEmpty()));
  EXPECT_THAT(rows, ::testing::Each(::testing::Field(&Row::status, Status::ok)));
}

INSTANTIATE_TEST_SUITE_P(
    Elementwise, Views,
    ::testing::ValuesIn(std::vector<View>{
        {"several_packets", "neg", "--n 3,2049,5003 --dtype f32,f16 --packets 4"},
        {"mixed_types", "neg", "--n 1003 --dtype f32,f16,bf16 --out-dtype f32,bf16"},
        {"offsets", "neg", "--n 2,1003 --dtype f16 --x-offset 3,8 --y-offset 3,64 --packets 2"},
        {"aligned_rows", "neg",
         "--n 1440 --ne0 24 --ne1 5 --ne2 4 --x-stride1 32 --y-stride1 40 --dtype f16"},
        {"short_and_ragged_rows", "neg",
         "--n 1260 --ne0 1,3,21 --ne1 5 --ne2 4 --x-stride1 23 --y-offset 0,1"},
        {"scattered_stores", "neg",
         "--n 1260 --ne0 21 --ne1 5 --y-stride0 2 --y-stride1 43 --width 1,4"},
        {"permuted", "neg",
         "--n 840 --ne0 4 --ne1 5 --ne2 6 --x-stride0 7 --x-stride1 168 --x-stride2 28 --x-stride3 "
         "1"},
        {"transposed_in_tiles", "neg",
         "--n 12288 --ne0 96 --x-stride0 128 --x-stride1 1 --dtype f32,f16 --packets 2"},
        {"strided_gradient", "silu_back", "--n 1260 --ne0 21 --x-stride0 2 --x-offset 1"},
        {"folded_grid", "neg", "--n 530000 --width 1 --block-size 8"},
        {"upscale_down", "upscale",
         "--in0 97 --in1 50 --in2 3 --out0 1,31 --out1 7 --out2 2 --packets 2"},
    }),
    [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace vkbench::testing

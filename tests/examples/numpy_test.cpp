#include <fmt/format.h>

#include "base/text.h"
#include "fixture.h"

namespace vkbench::testing {
namespace {

// y = 3 x + 1 on a matrix, so that the order of its elements matters.
class Numpy : public UserTest {
 protected:
  Numpy() {
    write_glsl(kBuffers, "y[i] = 3 * x[i] + 1;");
    write_spec("bind: {x: x, y: y}", matrix_ + "reference: y[r, c] = 3 * x[r, c] + 1");
  }

  void python(const std::string& code) const {
    const Outcome outcome = folder_.run(
        VKBENCH_PYTHON " -c " +
        shell_quoted("import numpy as np\nx = np.arange(64).reshape(4, 16) - 20\n" + code));
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  }

  const std::string matrix_ = R"(tensors: {x: {shape: [4, 16]}, y: {shape: [4, 16]}}
inputs:
  whole: ~
  matrix: x[r, c] = r - c
)";
};

TEST_F(Numpy, LoadsWhatNumpyWritesAndSavesWhatItReads) {
  python(R"(
np.save('plain.npy', x.astype('<f4'))
np.lib.format.write_array(open('big.npy', 'wb'), x.astype('>f8'), version=(2, 0))
np.lib.format.write_array(open('fortran.npy', 'wb'), np.asfortranarray(x, 'f2'), version=(3, 0))
np.save('integer.npy', x))");
  for (const std::string name : {"plain", "big", "fortran", "integer"}) {
    expect_right(fmt::format("s.yaml --load x={0}.npy --save {0}", name));
  }
  python(R"(
for name in ['plain', 'big', 'fortran', 'integer']:
    assert np.load(name + '/x.npy').dtype == np.float32
    assert np.array_equal(np.load(name + '/x.npy'), x), name
    assert np.array_equal(np.load(name + '/y.npy'), 3 * x + 1), name
    assert np.array_equal(np.load(name + '/y.reference.npy'), 3 * x + 1), name)");
}

TEST_F(Numpy, LoadsFromArchivesAndFromOtherShapes) {
  python(R"(
import json, struct
np.savez('both.npz', x=x.ravel(), y=3 * x + 1)
np.savez_compressed('one.npz', x.reshape(1, 4, 4, 4))
bits = (x.astype('f4').view('u4') >> 16).astype('u2')
np.save('void.npy', bits.view('V2'))
np.save('transposed.npy', x.T.copy())
header = json.dumps({'__metadata__': {}, 'y': {'dtype': 'I64', 'shape': [64], 'data_offsets': [0, 512]},
                     'layer:0': {'dtype': 'BF16', 'shape': [4, 16], 'data_offsets': [512, 640]}}).encode()
whole = struct.pack('<Q', len(header)) + header + (3 * x + 1).tobytes() + bits.tobytes()
open('m.safetensors', 'wb').write(whole)
open('cut.safetensors', 'wb').write(whole[:-1])
open('cut.npz', 'wb').write(open('both.npz', 'rb').read()[:-40]))");
  for (const std::string file :
       {"both.npz", "both.npz:x", "one.npz", "void.npy", "m.safetensors:layer:0"}) {
    expect_right("check s.yaml --expect y=both.npz --load x=" + file);
  }
  expect_right("check s.yaml --load x=one.npz --expect y=m.safetensors");
  const auto refusal = [&](const std::string& file) {
    return refusal_of("check s.yaml --load x=" + file);
  };
  EXPECT_THAT(refusal("m.safetensors"),
              AllOf(HasSubstr("name one as FILE:NAME"), HasSubstr("layer:0")));
  EXPECT_THAT(refusal("one.npz:z"), HasSubstr("has no array 'z'"));
  EXPECT_THAT(refusal("transposed.npy"), HasSubstr("transpose it"));
  EXPECT_THAT(refusal("cut.safetensors:layer:0"), HasSubstr("truncated"));
  EXPECT_THAT(refusal("cut.npz"), HasSubstr("cut short"));
}

TEST_F(Numpy, SavesTheWrongVariantBeforeTheRightOne) {
  write_glsl(kBuffers + "layout(constant_id = 0) const uint AT = 0;",
             "y[i] = 3 * x[i] + float(i != AT);");
  write_spec("tune: {at: [64, 18]}, constants: {AT: at}, bind: {x: x, y: y}",
             matrix_ + "reference: y[r, c] = 3 * x[r, c] + 1");
  rows_of("s.yaml --save out", 1);
  python(
      "wrong = np.load('out/y.npy') != np.load('out/y.reference.npy')\n"
      "assert np.argwhere(wrong).tolist() == [[1, 2]]");
}

TEST_F(Numpy, ExpectStandsInForAReference) {
  write_spec("bind: {x: x, y: y}", matrix_ + "reference: ~");
  folder_.write("op.yaml", R"(tensors: {x: {type: f32}, y: {type: f32, output: true}}
inputs: {whole: 'x[r, c] = 0'}
tolerance: 0)");
  python("np.save('x.npy', x); np.save('y.npy', 3.0 * x + 1); np.save('off.npy', 3.0 * x)");
  expect_right("s.yaml --load x=x.npy --expect y=y.npy");
  EXPECT_EQ(name_of(rows_of("s.yaml --load x=x.npy --expect y=off.npy", 1).at(0).status), "wrong");
  EXPECT_THAT(refusal_of("s.yaml"), HasSubstr("--expect"));
}

TEST_F(Numpy, SixteenBitIntegersAreTheBitsOfBf16) {
  write_glsl(
      "layout(binding = 0) readonly buffer X { uint x[]; }; layout(binding = 1) buffer Y { float "
      "y[]; };",
      "y[i] = uintBitsToFloat(x[i / 2] >> i % 2 * 16 << 16);");
  write_spec("bind: {x: x, y: y}", "tensors: {x: {type: bf16}}\nreference: y[i] = x[i]");
  python("np.save('bits.npy', (x.ravel().astype('f4').view('u4') >> 16).astype('u2'))");
  expect_right("check s.yaml --load x=bits.npy --save out");
  python("assert np.array_equal(np.load('out/y.npy'), x.ravel())");
}

TEST_F(Numpy, WhatATypeCannotHoldIsRefused) {
  python(
      "np.save('huge.npy', x * 1e300); np.save('large.npy', x << 40); np.save('bits.npy', "
      "abs(x).astype('u2'))");
  EXPECT_THAT(refusal_of("s.yaml --load x=huge.npy"),
              AllOf(HasSubstr("huge.npy"), HasSubstr("f32")));
  write_spec("bind: {x: x, y: y}",
             "tensors: {x: {shape: [4, 16], type: f16}}\ninputs: {whole: 'x[r, c] = "
             "0'}\nreference: y[i] = x[0, 0]");
  EXPECT_THAT(refusal_of("s.yaml --load x=large.npy"),
              AllOf(HasSubstr("large.npy"), HasSubstr("f16")));
  EXPECT_THAT(refusal_of("s.yaml --load x=bits.npy"), HasSubstr("save it as float16"));
}

TEST_F(Numpy, UnfitFilesAreRefusedByName) {
  python("np.save('turned.npy', x.T); np.save('objects.npy', x.astype(object))");
  EXPECT_THAT(refusal_of("s.yaml --load x=turned.npy"),
              AllOf(HasSubstr("turned.npy"), HasSubstr("16, 4")));
  EXPECT_THAT(refusal_of("s.yaml --load x=objects.npy"), HasSubstr("objects.npy"));
  EXPECT_THAT(refusal_of("s.yaml --load x=gone.npy"), HasSubstr("gone.npy"));
  EXPECT_THAT(refusal_of("s.yaml --load w=turned.npy"), HasSubstr("'w'"));
}

}  // namespace
}  // namespace vkbench::testing

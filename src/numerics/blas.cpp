#include "numerics/blas.h"

#include <cblas.h>

#include "base/platform.h"
#include "numerics/vectorised.h"

namespace vkbench {
namespace {

// Loaded at the first product, because OpenBLAS reads these settings as it loads. It would start a
// pool of threads in every command, and use SSE2 alone on a processor that is newer than itself.
decltype(&cblas_dgemm) load_dgemm() {
  set_environment_variable("OPENBLAS_NUM_THREADS", "1");
  if (const InstructionSet widest = widest_instruction_set(); widest != InstructionSet::baseline) {
    set_environment_variable("OPENBLAS_CORETYPE",
                             widest == InstructionSet::avx512 ? "SkylakeX" : "Haswell");
  }
  return reinterpret_cast<decltype(&cblas_dgemm)>(
      function_in_library("libopenblas.so.0", "cblas_dgemm"));
}

}  // namespace

void multiply_rows(Rows<const double> a, Rows<const double> b, std::int64_t length,
                   Rows<double> c) {
  static const auto dgemm = load_dgemm();
  const auto size = [](std::int64_t count) { return static_cast<blasint>(count); };
  dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, size(a.count), size(b.count), size(length), 1,
        a.first, size(a.stride), b.first, size(b.stride), 0, c.first, size(c.stride));
}

}  // namespace vkbench

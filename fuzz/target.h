#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/error.h"

namespace vkbench {

// Each fuzzer defines this. A UserError is the one right way to turn input down: any other
// exception, a crash or a hang is a finding.
void fuzz(std::string_view input);

// Whether `run` ended without a UserError.
template <class Run>
bool accepted(const Run& run) {
  try {
    run();
    return true;
  } catch (const UserError&) {
    return false;
  }
}

}  // namespace vkbench

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  vkbench::fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}

#pragma once

#include "result/finding.h"

namespace vkbench {

// A finding of the simulator's: a line that says what it is, and an indented one for each event.
std::string describe_traced(const Finding& finding);

// "race at sum.comp:16 and sum.comp:18", which is the same for every variant that has it.
std::string place_of(const Finding& finding);

}  // namespace vkbench

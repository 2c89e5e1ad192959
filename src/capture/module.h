#pragma once

#include <filesystem>

#include "protocol/messages.h"
#include "recording/messages.h"

namespace vkbench::capture {

struct Module {
  std::string words;
  Reflection reflection;
  recording::Needs needs;
};

// Leaves a file in `scratch`. A module that no spec could run gets an obstacle.
Module examine(const recording::NewModule& given, const std::filesystem::path& scratch);

}  // namespace vkbench::capture

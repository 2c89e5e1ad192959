#pragma once

#include "capture/collector.h"
#include "report/document.h"

// Both take the dispatches in order of cost.
namespace vkbench::capture {

// Where the time went, by kernel, and what wasn't recorded.
Document summarise_kernels(std::span<const Entry> entries, const std::filesystem::path& folder);

Grid list_dispatches(std::span<const Entry> entries);

}  // namespace vkbench::capture

#pragma once

#include <string_view>

// The files in page/, and Chart.js, which the build embeds.
namespace vkbench::page_asset {

extern const std::string_view frame;
extern const std::string_view style;
extern const std::string_view script;
extern const std::string_view chart_library;

}  // namespace vkbench::page_asset

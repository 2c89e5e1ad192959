#pragma once

#include <string>
#include <string_view>

#include "report/document.h"

namespace vkbench {

// One file that needs no network. The summary starts with the verdict's heading. The page's script
// makes the charts and the table from `csv`, which may be of a run, a survey or a comparison.
std::string to_html(const Document& summary, bool passed, std::string_view csv);

}  // namespace vkbench

#pragma once

#include <cstddef>

#include "report/document.h"
#include "report/groups.h"

namespace vkbench {

// Inserts, before the column `position`, the kernel and tunables of each of the grid's rows, in the
// plainest form that fits a terminal; a legend follows if that form needs one. Empty columns are
// dropped, and so are the last `optional_columns` if there is no room for them.
Document with_variants(const Grid& grid, std::size_t position, const Rows& variants,
                       std::size_t optional_columns = 0);

}  // namespace vkbench

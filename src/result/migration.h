#pragma once

#include "result/row.h"

namespace vkbench {

// Release 0.1.0 wrote no `fault_kind`, `notes` or `device_kind`. This recovers, from the row's
// text, as much of them as `compare` and `--resume` act on.
void migrate_from_first_release(Row& row);

}  // namespace vkbench

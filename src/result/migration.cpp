#include "result/migration.h"

namespace vkbench {

void migrate_from_first_release(Row& row) {
  for (const char* name : {"llvmpipe", "lavapipe", "SwiftShader", "Basic Render"}) {
    if (row.device.find(name) != std::string::npos) {
      row.device_kind = DeviceKind::cpu;
    }
  }
  if (row.status == Status::ok &&
      row.reason.find("outputs differ between repeats") != std::string::npos) {
    row.notes.insert(Note::repeats_differ);
  }
  if (row.reason.starts_with("crashed (Killed)") ||
      row.reason.starts_with("crashed (Terminated)")) {
    row.fault_kind = FaultKind::killed;
  }
}

}  // namespace vkbench

#pragma once

#include <functional>
#include <vector>

#include "result/survey.h"
#include "sweep/binades.h"
#include "sweep/options.h"
#include "sweep/session.h"

namespace vkbench {

// Runs a one-input elementwise spec on its input type's bit patterns, a binade at a time, for each
// problem that the overrides make.
std::vector<Survey> survey(Session& session, const Spec& spec, const RunOptions& options,
                           const PatternChoice& choice,
                           const std::function<void(double done)>& progress);

}  // namespace vkbench

#pragma once

#include "protocol/messages.h"

// One variant is timed beside every batch. Where its time moves, the device's speed has.
namespace vkbench {

// Whether it has moved too far for other kernels to be supposed to have moved alike.
bool has_jumped(const Estimate& then, const Estimate& now);

// Takes a slight, well-measured drift out of a batch's times. After any other change they stay as
// measured, with intervals that also span what they might have been. Gives the change as a
// fraction.
double align_with_anchor(const Estimate& then, Times& times);

}  // namespace vkbench

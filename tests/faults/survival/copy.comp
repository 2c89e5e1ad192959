// A copy, by way of a loop and of shared memory whose sizes the spec chooses.
#version 450
#ifndef PLANTED
#define PLANTED
#endif

layout(constant_id = 0) const uint WIDTH = 1;
layout(constant_id = 1) const uint SHARED_FLOATS = 1;
layout(constant_id = 2) const uint LAPS = 1;
layout(local_size_x_id = 0) in;
layout(binding = 0) readonly buffer X { float x[]; };
layout(binding = 1) writeonly buffer Y { float y[]; };

shared float staged[SHARED_FLOATS];

void main() {
  PLANTED;
  const uint i = gl_WorkGroupID.x % 64;
  for (uint lap = 1; lap <= LAPS; ++lap) {
    staged[lap % SHARED_FLOATS] = lap == LAPS ? x[i] : 0;
  }
  barrier();
  y[i] = staged[LAPS % SHARED_FLOATS];
}

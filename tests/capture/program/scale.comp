#version 450
layout(local_size_x = 64) in;
layout(constant_id = 0) const float GAIN = 1;
layout(constant_id = 1) const uint TURNS = 1;
layout(binding = 0) readonly buffer X { float x[]; };
layout(binding = 1) writeonly buffer Y { float y[]; };
layout(push_constant) uniform Args { uint n; float bias; };

void main() {
  const uint i = gl_GlobalInvocationID.x;
  if (i < min(n, y.length())) {
    float value = x[i];
    for (uint turn = 0; turn < TURNS; ++turn) {
      value = GAIN * sin(value) + bias;
    }
    y[i] = value;
  }
}

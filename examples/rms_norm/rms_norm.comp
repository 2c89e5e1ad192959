#version 450
#extension GL_EXT_shader_16bit_storage : enable

layout(constant_id = 0) const uint BLOCK_SIZE = 64;  // A power of two.
layout(local_size_x_id = 0) in;

layout(binding = 0) readonly buffer X { DATA_TYPE x[]; };
layout(binding = 1) readonly buffer Weight { float weight[]; };
layout(binding = 2) writeonly buffer Y { DATA_TYPE y[]; };
layout(push_constant) uniform Args { uint cols; float eps; };

shared float sums[BLOCK_SIZE];

void main() {
  const uint thread = gl_LocalInvocationID.x;
  const uint row = gl_WorkGroupID.x * cols;

  float sum = 0.0;
  for (uint c = thread; c < cols; c += BLOCK_SIZE) {
    const float value = float(x[row + c]);
    sum += value * value;
  }
  sums[thread] = sum;
  barrier();
  for (uint step = BLOCK_SIZE / 2; step > 0; step /= 2) {
    if (thread < step) {
      sums[thread] += sums[thread + step];
    }
    barrier();
  }

  const float scale = inversesqrt(sums[0] / float(cols) + eps);
  for (uint c = thread; c < cols; c += BLOCK_SIZE) {
    y[row + c] = DATA_TYPE(float(x[row + c]) * scale * weight[c]);
  }
}

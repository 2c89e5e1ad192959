#version 450
layout(local_size_x = 128) in;
layout(binding = 0) readonly buffer X { float x[]; };
layout(binding = 1) writeonly buffer Y { float y[]; };
layout(push_constant) uniform Args { uint cols; };
shared float part[128];

void main() {
  const uint t = gl_LocalInvocationID.x, row = gl_WorkGroupID.x * cols;
  float top = x[row];
  for (uint c = t; c < cols; c += 128) top = max(top, x[row + c]);
  part[t] = top;
  barrier();
  for (uint span = 64; span > 0; span /= 2) {
    if (t < span) part[t] = max(part[t], part[t + span]);
    barrier();
  }
  top = part[0];
  barrier();
  float sum = 0;
  for (uint c = t; c < cols; c += 128) sum += exp(x[row + c] - top);
  part[t] = sum;
  barrier();
  for (uint span = 64; span > 0; span /= 2) {
    if (t < span) part[t] += part[t + span];
    barrier();
  }
  sum = part[0];
  for (uint c = t; c < cols; c += 128) y[row + c] = exp(x[row + c] - top) / sum;
}

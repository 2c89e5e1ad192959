kernel void softmax(global const float* x, global float* y, uint cols) {
  local float part[128];
  const uint t = get_local_id(0), row = get_group_id(0) * cols;
  float top = x[row];
  for (uint c = t; c < cols; c += 128) top = fmax(top, x[row + c]);
  part[t] = top;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint span = 64; span > 0; span /= 2) {
    if (t < span) part[t] = fmax(part[t], part[t + span]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  top = part[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  float sum = 0;
  for (uint c = t; c < cols; c += 128) sum += exp(x[row + c] - top);
  part[t] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint span = 64; span > 0; span /= 2) {
    if (t < span) part[t] += part[t + span];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  sum = part[0];
  for (uint c = t; c < cols; c += 128) y[row + c] = exp(x[row + c] - top) / sum;
}

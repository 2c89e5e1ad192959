#version 450

layout(constant_id = 0) const uint BLOCK_SIZE = 64;  // A power of two.
layout(local_size_x_id = 0) in;

layout(binding = 0) readonly buffer X { float x[]; };
layout(binding = 1) writeonly buffer Index { int index[]; };
layout(push_constant) uniform Args { uint cols; };

struct Candidate {
  float value;
  uint column;
};

shared Candidate candidates[BLOCK_SIZE];

Candidate better(Candidate p, Candidate q) {
  return q.value > p.value || (q.value == p.value && q.column < p.column) ? q : p;
}

void main() {
  const uint thread = gl_LocalInvocationID.x;
  const uint row = gl_WorkGroupID.x * cols;

  // Starting from a real element leaves no sentinel that could win.
  Candidate best = Candidate(x[row], 0);
  for (uint c = thread; c < cols; c += BLOCK_SIZE) {
    best = better(best, Candidate(x[row + c], c));
  }
  candidates[thread] = best;
  for (uint step = BLOCK_SIZE / 2; step > 0; step /= 2) {
    barrier();
    if (thread < step) {
      candidates[thread] = better(candidates[thread], candidates[thread + step]);
    }
  }
  if (thread == 0) {
    index[gl_WorkGroupID.x] = int(candidates[0].column);
  }
}

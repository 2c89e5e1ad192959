#version 450
#extension GL_EXT_control_flow_attributes : require

layout(constant_id = 0) const uint THREADS = 64;  // SIDE * SIDE.
layout(constant_id = 1) const uint TILE = 32;
layout(constant_id = 2) const uint PER_THREAD = 4;
layout(constant_id = 3) const uint DEPTH = 8;
layout(local_size_x_id = 0) in;

const uint SIDE = TILE / PER_THREAD;

layout(binding = 0) readonly buffer A { float a[]; };
layout(binding = 1) readonly buffer B { float b[]; };
layout(binding = 2) writeonly buffer C { float c[]; };
layout(push_constant) uniform Args { uint m; uint n; uint k; };

shared float a_tile[TILE * DEPTH];
shared float b_tile[DEPTH * TILE];

// Zeros past the edges leave the sums as they are.
void load_tiles(uvec2 corner, uint start) {
  for (uint i = gl_LocalInvocationID.x; i < TILE * DEPTH; i += THREADS) {
    const uvec2 in_a = uvec2(start + i % DEPTH, corner.y + i / DEPTH);
    const uvec2 in_b = uvec2(corner.x + i % TILE, start + i / TILE);
    a_tile[i] = in_a.x < k && in_a.y < m ? a[in_a.y * k + in_a.x] : 0.0;
    b_tile[i] = in_b.x < n && in_b.y < k ? b[in_b.y * n + in_b.x] : 0.0;
  }
}

// Neighbouring threads take neighbouring columns, so that their stores coalesce.
uvec2 place_in_tile(uint element) {
  const uint thread = gl_LocalInvocationID.x;
  return uvec2(thread % SIDE, thread / SIDE) +
         SIDE * uvec2(element % PER_THREAD, element / PER_THREAD);
}

void main() {
  const uvec2 corner = gl_WorkGroupID.xy * TILE;
  float sums[PER_THREAD * PER_THREAD];
  [[unroll]] for (uint e = 0; e < sums.length(); ++e) {
    sums[e] = 0.0;
  }

  for (uint start = 0; start < k; start += DEPTH) {
    load_tiles(corner, start);
    barrier();
    for (uint p = 0; p < DEPTH; ++p) {
      [[unroll]] for (uint e = 0; e < sums.length(); ++e) {
        const uvec2 at = place_in_tile(e);
        sums[e] += a_tile[at.y * DEPTH + p] * b_tile[p * TILE + at.x];
      }
    }
    barrier();
  }

  [[unroll]] for (uint e = 0; e < sums.length(); ++e) {
    const uvec2 at = corner + place_in_tile(e);
    if (at.x < n && at.y < m) {
      c[at.y * n + at.x] = sums[e];
    }
  }
}

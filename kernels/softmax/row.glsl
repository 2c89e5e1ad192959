// What every GLSL kernel of the family starts from. A team of threads walks a row in slots of four
// values each. Three choices are made here, each between files with one interface:
//
//   the team       team_subgroup.glsl, or with PORTABLE team_shared.glsl
//   the access     place_quads.glsl, with PORTABLE place_scalars.glsl, with TILED place_tile.glsl
//   the operation  forward.glsl (LOG, MASKED and AXIS vary it), or with BACKWARD backward.glsl
#extension GL_EXT_control_flow_attributes : require

#include "../common/grid.glsl"
#include "../common/tensor.glsl"

#define PUSH_CONSTANTS layout(push_constant) uniform Arguments
#define PUSH_CONSTANTS_NAME p
#include "arguments.glsl"

layout(local_size_x_id = 0) in;
layout(constant_id = 0) const uint BLOCK_SIZE = 32;
layout(constant_id = 1) const uint LANES = 32;       // Threads to a row.
layout(constant_id = 2) const uint CACHE_SIZE = 4;   // Values that a thread keeps in registers.
layout(constant_id = 3) const uint NUM_ITERS = 0;    // Slots in one step over the rest, if any.
layout(constant_id = 4) const uint EDGE_SLOTS = 0;   // The first slots may hold a ragged end.
layout(constant_id = 5) const uint WHOLE_SLOTS = 0;  // The first slots lie inside every row.

const uint TEAMS = BLOCK_SIZE / LANES;
const uint CACHED_SLOTS = CACHE_SIZE / 4;

// The kinds of slot. Each is known once the loops are unrolled, so it costs no branch.
const uint EDGE = 0, WHOLE = 1, GUARDED = 2;

TENSOR_VIEWS(writeonly, result, OUT_TYPE, 0)

uint row;

#define FOR_EACH(i, count) [[unroll]] for (uint i = 0; i < (count); ++i)

// Written out, so that these shaders are also right under `glslc -O`: spirv-opt 2023.1 drops
// `precise` from a loop that it unrolls, though not where the count is a specialization constant.
#define FOR_EACH_VALUE(k, statement) \
    { const uint k = 0; statement; } \
    { const uint k = 1; statement; } \
    { const uint k = 2; statement; } \
    { const uint k = 3; statement; }

#define GATHER(name, at) \
    vec4(name##_load(at.x), name##_load(at.y), name##_load(at.z), name##_load(at.w))

#define SCATTER(indices, values, inside) \
    FOR_EACH_VALUE(k, if (inside[k]) result_elements[(indices)[k]] = NARROW(OUT_TYPE, values[k]))

#include "exact.glsl"
#include "exp.glsl"

#ifdef PORTABLE
#include "team_shared.glsl"
#else
#include "team_subgroup.glsl"
#endif

#if defined(TILED)
#include "place_tile.glsl"
#elif defined(PORTABLE)
#include "place_scalars.glsl"
#else
#include "place_quads.glsl"
#endif

// An array can't be empty.
#define CACHE_ARRAY(name) Slot name[CACHED_SLOTS + uint(CACHED_SLOTS == 0)]
#define STEP_ARRAY(name) Slot name[NUM_ITERS + uint(NUM_ITERS == 0)]

// Chooses this team's row. A team past the last row repeats it, since it must meet the others at
// their barriers, and is told not to write.
bool take_row(uint group) {
    const uint wanted = group * TEAMS + team_index();
    row = min(wanted, p.rows - 1);
    return wanted < p.rows;
}

Place cached_place(uint first_slot, uint i) {
    return place_of(first_slot + i, i < EDGE_SLOTS ? EDGE : i < WHOLE_SLOTS ? WHOLE : GUARDED);
}

#ifdef BACKWARD
#include "backward.glsl"
#else
#include "forward.glsl"
#endif

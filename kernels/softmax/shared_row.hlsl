// One workgroup to a row of ROW_LENGTH f32 values, in place, with the row in shared memory.

// The shared files are written with GLSL's names.
#define vec2 float2
#define vec3 float3
#define vec4 float4
#define fma mad
#define roundEven round
#define floatBitsToUint asuint
#define uintBitsToFloat asfloat
#define shared groupshared
#define barrier GroupMemoryBarrierWithGroupSync
#define LANES BLOCK_SIZE
#define TEAMS 1u

#define PUSH_CONSTANTS struct Arguments
#define PUSH_CONSTANTS_NAME
#include "arguments.glsl"

[[vk::push_constant]] ConstantBuffer<Arguments> p;
[[vk::binding(0)]] RWStructuredBuffer<float> values;

static uint gl_LocalInvocationIndex;
groupshared float row[ROW_LENGTH];

#include "exact.glsl"
#include "exp.glsl"
#include "normalize.glsl"
#include "team_shared.glsl"

[numthreads(BLOCK_SIZE, 1, 1)]
void main(uint3 group : SV_GroupID, uint thread : SV_GroupIndex) {
    gl_LocalInvocationIndex = thread;
    const uint row_index = group.y * min(p.rows, 65535u) + group.x;
    if (row_index >= p.rows) return;
    const uint start = row_index * ROW_LENGTH;

    float peak = LOWEST;
    for (uint i = thread; i < ROW_LENGTH; i += BLOCK_SIZE) {
        row[i] = values[start + i] * PRESCALE;
        peak = max(peak, row[i]);
    }
    peak = team_max(peak);

    Sum sum = EMPTY_SUM;
    for (uint j = thread; j < ROW_LENGTH; j += BLOCK_SIZE) {
        const float term = summand(sum, peak, row[j]);
        add_term(sum, term);
#if !LOG
        row[j] = term;
#endif
    }
    const Scaling scaling = scaling_for(peak, team_sum(sum, false));

    for (uint k = thread; k < ROW_LENGTH; k += BLOCK_SIZE) {
#if LOG
        values[start + k] = normalized(scaling, row[k], 0.0);
#else
        values[start + k] = row[k] * scaling.amount;
#endif
    }
}

// A team is the LANES threads that share a row: a part of a subgroup, or the whole workgroup. This
// one reduces by shuffles. It needs full subgroups of SUBGROUP_SIZE.
#extension GL_KHR_shader_subgroup_shuffle : require

layout(constant_id = 7) const uint SUBGROUP_SIZE = 32;

const uint SUBGROUPS = (LANES + SUBGROUP_SIZE - 1) / SUBGROUP_SIZE;

shared float subgroup_peaks[SUBGROUPS];
shared Sum subgroup_sums[SUBGROUPS];

uint thread_index() { return gl_SubgroupID * SUBGROUP_SIZE + gl_SubgroupInvocationID; }
uint team_index() { return TEAMS == 1 ? 0 : thread_index() / LANES; }
uint team_lane() { return TEAMS == 1 ? thread_index() : thread_index() % LANES; }

#define EXCHANGE(combine, value, count, distance)                    \
    if (distance < min(count, SUBGROUP_SIZE)) {                      \
        value = combine(value, subgroupShuffleXor(value, distance)); \
    }

// Reduces each aligned run of `count` lanes, rounded up to a power of two.
#define BUTTERFLY(combine, value, count) \
    EXCHANGE(combine, value, count, 1u)  \
    EXCHANGE(combine, value, count, 2u)  \
    EXCHANGE(combine, value, count, 4u)  \
    EXCHANGE(combine, value, count, 8u)  \
    EXCHANGE(combine, value, count, 16u) \
    EXCHANGE(combine, value, count, 32u) \
    EXCHANGE(combine, value, count, 64u)

#if SUBGROUP_MAX
#extension GL_KHR_shader_subgroup_arithmetic : require

// Maps the bits of floats to integers in the same order, and back.
int ordered(int bits) { return bits ^ ((bits >> 31) & 0x7fffffff); }

// Recent NVIDIA chips reduce integers in one instruction.
float subgroup_max(float value) {
    return intBitsToFloat(ordered(subgroupMax(ordered(floatBitsToInt(value)))));
}
#else
float subgroup_max(float value) {
    BUTTERFLY(max, value, SUBGROUP_SIZE)
    return value;
}
#endif

// A team takes one maximum and one sum. Every subgroup reduces the results of all, which saves a
// second barrier.
float team_max(float peak) {
    if (LANES < SUBGROUP_SIZE) {
        BUTTERFLY(max, peak, LANES)
        return peak;
    }
    peak = subgroup_max(peak);
    if (SUBGROUPS == 1) return peak;
    if (gl_SubgroupInvocationID == 0) subgroup_peaks[gl_SubgroupID] = peak;
    barrier();
    [[unroll]] for (uint i = 0; i < SUBGROUPS; i += SUBGROUP_SIZE) {
        peak = max(peak, subgroup_peaks[min(i + gl_SubgroupInvocationID, SUBGROUPS - 1)]);
    }
    return subgroup_max(peak);
}

Sum team_sum(Sum sum, bool on_grid) {
#define COMBINE(a, b) merge(a, b, on_grid)
    BUTTERFLY(COMBINE, sum, LANES)
    if (SUBGROUPS == 1) return sum;
    if (gl_SubgroupInvocationID == 0) subgroup_sums[gl_SubgroupID] = sum;
    barrier();
    const uint first = gl_SubgroupInvocationID & ((2u << findMSB(SUBGROUPS - 1)) - 1);
    sum = subgroup_sums[min(first, SUBGROUPS - 1)];
    sum = first < SUBGROUPS ? sum : EMPTY_SUM;
    [[unroll]] for (uint i = SUBGROUP_SIZE; i < SUBGROUPS; i += SUBGROUP_SIZE) {
        if (first + i < SUBGROUPS) sum = COMBINE(sum, subgroup_sums[first + i]);
    }
    BUTTERFLY(COMBINE, sum, SUBGROUPS)
    return sum;
}

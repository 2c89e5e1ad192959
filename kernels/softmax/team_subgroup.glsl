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

// Reduces each aligned run of `count` lanes, rounded up to a power of two.
#define BUTTERFLY(combine, value, count)                                               \
    [[unroll]] for (uint level = 0; level < 7; ++level) {                              \
        if ((1u << level) < min(count, SUBGROUP_SIZE)) {                               \
            value = combine(value, subgroupShuffleXor(value, 1u << level));            \
        }                                                                              \
    }

// Every subgroup reduces the results of all, which saves a second barrier.
#define TEAM_REDUCE(combine, value, neutral, results)                                  \
    BUTTERFLY(combine, value, LANES)                                                   \
    if (SUBGROUPS > 1) {                                                               \
        if (gl_SubgroupInvocationID == 0) results[gl_SubgroupID] = value;              \
        barrier();                                                                     \
        const uint first = gl_SubgroupInvocationID & ((2u << findMSB(SUBGROUPS - 1)) - 1); \
        value = first < SUBGROUPS ? results[min(first, SUBGROUPS - 1)] : neutral;      \
        [[unroll]] for (uint i = SUBGROUP_SIZE; i < SUBGROUPS; i += SUBGROUP_SIZE) {   \
            if (first + i < SUBGROUPS) value = combine(value, results[first + i]);     \
        }                                                                              \
        BUTTERFLY(combine, value, SUBGROUPS)                                           \
    }

// Each of these may be called once.
float team_max(float peak) {
    TEAM_REDUCE(max, peak, LOWEST, subgroup_peaks)
    return peak;
}

Sum team_sum(Sum sum) {
    TEAM_REDUCE(merge, sum, EMPTY_SUM, subgroup_sums)
    return sum;
}

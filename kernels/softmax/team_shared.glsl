// A team is the LANES threads that share a row. This one reduces through shared memory, at any size
// and with no subgroup operation. Teams are interleaved, so that neighbouring threads take
// neighbouring rows: along a strided axis, those are neighbours in memory. It is valid HLSL too.

shared float thread_peaks[BLOCK_SIZE];
shared Sum thread_sums[BLOCK_SIZE];

uint team_index() { return gl_LocalInvocationIndex % TEAMS; }
uint team_lane() { return gl_LocalInvocationIndex / TEAMS; }

// Each round folds the upper half of the live lanes onto the lower half.
#define TEAM_REDUCE(combine, value, values)                                          \
    if (LANES > 1) {                                                                 \
        const uint mine = gl_LocalInvocationIndex;                                   \
        values[mine] = value;                                                        \
        barrier();                                                                   \
        for (uint live = LANES; live > 1; live = (live + 1) / 2) {                   \
            if (mine < live / 2 * TEAMS) {                                           \
                value = combine(value, values[mine + (live + 1) / 2 * TEAMS]);       \
                values[mine] = value;                                                \
            }                                                                        \
            barrier();                                                               \
        }                                                                            \
        value = values[team_index()];                                                \
    }

// A team takes one maximum and one sum.
float team_max(float peak) {
    TEAM_REDUCE(max, peak, thread_peaks)
    return peak;
}

Sum team_sum(Sum sum, bool on_grid) {
#define COMBINE(a, b) merge(a, b, on_grid)
    TEAM_REDUCE(COMBINE, sum, thread_sums)
    return sum;
}

#version 450
#extension GL_GOOGLE_include_directive : require

// Several teams to a row, for rows too few to fill the device. In the first pass each sums up its
// chunk; in the second each merges the summaries of the row and writes its chunk.
#define SPLIT

layout(constant_id = 6) const bool SECOND_PASS = false;
layout(binding = 4) buffer Summaries { vec4 summaries[]; };

#define chunk_summary(chunk) summaries[row * p.chunks + (chunk)]

#include "row.glsl"

void main() {
    // The second pass starts with what the first read last, which may be in a cache still.
    const uint last_group = gl_NumWorkGroups.x * gl_NumWorkGroups.y - 1;
    const uint group = SECOND_PASS ? last_group - folded_group_index() : folded_group_index();
    const bool writes = take_row(group / p.chunks);
    const uint chunk = group % p.chunks;
    open_row();
    FOR_EACH(i, CACHED_SLOTS) cached[i] = load_slot(cached_place(chunk * CACHED_SLOTS, i));

    if (SECOND_PASS) {
        const Scaling scaling = scaling_of(merge_chunks());
        if (!writes) return;
        FOR_EACH(i, CACHED_SLOTS) {
            store_at(cached_place(chunk * CACHED_SLOTS, i), results_of(scaling, cached[i]));
        }
    } else {
        const Summary summary = summarize(empty_stream());
        if (writes && team_lane() == 0) chunk_summary(chunk) = pack_summary(summary);
    }
}

#version 450
#extension GL_GOOGLE_include_directive : require

// Several teams to a row, for rows too few to fill the device. In the first pass each sums up its
// chunk; in the second each merges the summaries of the row and writes its chunk.
#define SPLIT

layout(constant_id = 6) const bool SECOND_PASS = false;
layout(constant_id = 8) const uint MERGE_STEPS = 1;  // Summaries for each thread to read.

layout(binding = 4) writeonly buffer NewSummaries { vec4 new_summaries[]; };
layout(binding = 4) readonly buffer Summaries { vec4 summaries[]; };

vec4 chunk_summary(uint step);

#include "row.glsl"

// Past the last chunk, it is the last one with an empty sum.
vec4 chunk_summary(uint step) {
    const uint chunk = step * LANES + team_lane();
    const vec4 summary = summaries[row * p.chunks + min(chunk, p.chunks - 1)];
    return mix(summary, vec4(0), bvec4(bvec3(chunk >= p.chunks), false));
}

void main() {
    const bool writes = take_row(gl_WorkGroupID.z * gl_NumWorkGroups.y + gl_WorkGroupID.y);
    const uint chunk = gl_WorkGroupID.x;
    open_row();
    FOR_EACH(i, CACHED_SLOTS) cached[i] = load_slot(cached_place(chunk * CACHED_SLOTS, i));

    if (SECOND_PASS) {
        const Scaling scaling = scaling_of(merge_chunks());
        if (!writes) return;
        FOR_EACH(i, CACHED_SLOTS) {
            store_at(cached_place(chunk * CACHED_SLOTS, i), results_of(scaling, cached[i]));
        }
    } else {
        const Summary summary = summarize(start_stream());
        if (writes && team_lane() == 0) {
            new_summaries[row * p.chunks + chunk] = pack_summary(summary);
        }
    }
}

#version 450
#extension GL_GOOGLE_include_directive : require

// Several teams to a workgroup, each with a whole row in registers, for short rows that vectors
// fit badly.
#define TILED
#include "row.glsl"

void main() {
    if (folded_group_index() * TEAMS >= p.rows) return;
    const bool writes = take_row(folded_group_index());
    open_row();
#ifdef BACKWARD
    y_fill_tile();
    dy_fill_tile();
#else
    x_fill_tile();
#endif
    barrier();

    FOR_EACH(i, CACHED_SLOTS) cached[i] = load_slot(cached_place(0, i));
    const Scaling scaling = scaling_of(summarize(start_stream()));
    if (writes) {
        FOR_EACH(i, CACHED_SLOTS) {
            store_at(cached_place(0, i), results_of_cached(scaling, cached[i]));
        }
    }
    barrier();
    empty_result_tile();
}

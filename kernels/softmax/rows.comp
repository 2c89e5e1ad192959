#version 450
#extension GL_GOOGLE_include_directive : require

// One team to a row. Its first CACHE_SIZE values per thread are read once and stay in registers.
// Any others are read twice, NUM_ITERS slots at a time.
#include "row.glsl"

// Each step is loaded while the one before it is worked on.
STEP_ARRAY(upcoming);

void load_upcoming(uint first_slot) {
    FOR_EACH(i, NUM_ITERS) upcoming[i] = load_slot(place_of(first_slot + i, GUARDED));
}

void main() {
    const bool writes = take_row(folded_group_index());
    open_row();
    FOR_EACH(i, CACHED_SLOTS) cached[i] = load_slot(cached_place(0, i));
    load_upcoming(CACHED_SLOTS);

    Stream stream = start_stream();
    uint slot = CACHED_SLOTS;
    if (NUM_ITERS > 0) {
        do {
            FOR_EACH(i, NUM_ITERS) streamed[i] = upcoming[i];
            slot += NUM_ITERS;
            load_upcoming(slot);
            add_streamed(stream);
        } while (slot < p.slots);
    }

    const Scaling scaling = scaling_of(summarize(stream));
    if (!writes) return;

    // Backwards: the last step is still in registers, and those before it may be in a cache.
    if (NUM_ITERS > 0) {
        do {
            slot -= NUM_ITERS;
            load_upcoming(max(slot, CACHED_SLOTS + NUM_ITERS) - NUM_ITERS);
            FOR_EACH(i, NUM_ITERS) {
                store_at(place_of(slot + i, GUARDED), results_of(scaling, streamed[i]));
                streamed[i] = upcoming[i];
            }
        } while (slot > CACHED_SLOTS);
    }
    FOR_EACH(i, CACHED_SLOTS) store_at(cached_place(0, i), results_of_cached(scaling, cached[i]));
}

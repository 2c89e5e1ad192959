#version 450
#extension GL_GOOGLE_include_directive : require

// One team to a row. Its first CACHE_SIZE values per thread are read once and stay in registers.
// Any others are read twice, NUM_ITERS slots at a time.
#include "row.glsl"

void load_step(uint first_slot) {
    FOR_EACH(i, NUM_ITERS) streamed[i] = load_slot(place_of(first_slot + i, GUARDED));
}

void main() {
    const bool writes = take_row(folded_group_index());
    open_row();
    FOR_EACH(i, CACHED_SLOTS) cached[i] = load_slot(cached_place(0, i));

    Stream stream = empty_stream();
    uint slot = CACHED_SLOTS;
    for (; NUM_ITERS > 0 && slot < p.slots; slot += NUM_ITERS) {
        load_step(slot);
        add_streamed(stream);
    }

    const Scaling scaling = scaling_of(summarize(stream));
    if (!writes) return;

    // Backwards, since what was read last is the likeliest to be in a cache still.
    while (NUM_ITERS > 0 && slot > CACHED_SLOTS) {
        slot -= NUM_ITERS;
        load_step(slot);
        FOR_EACH(i, NUM_ITERS) {
            store_at(place_of(slot + i, GUARDED), results_of(scaling, streamed[i]));
        }
    }
    FOR_EACH(i, CACHED_SLOTS) {
        store_at(cached_place(0, i), results_of_summarized(scaling, cached[i]));
    }
}

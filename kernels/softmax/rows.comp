#version 450
#extension GL_GOOGLE_include_directive : require

// One team to a row. Its first CACHE_SIZE values per thread are read once and stay in registers.
// The others come NUM_ITERS slots at a time: SHARED_SIZE of them stay in shared memory, and the
// rest are read twice.
#include "row.glsl"

layout(constant_id = 6) const uint SHARED_SIZE = 0;  // Whole steps, and not all of them.

const uint SHARED_SLOTS = SHARED_SIZE / 4;
const uint KEPT_SLOTS = CACHED_SLOTS + SHARED_SLOTS;

shared Slot stash[SHARED_SLOTS * BLOCK_SIZE + uint(SHARED_SLOTS == 0)];

#define STASHED(slot) stash[((slot) - CACHED_SLOTS) * BLOCK_SIZE + gl_LocalInvocationIndex]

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
            if (SHARED_SLOTS > 0 && slot < KEPT_SLOTS) {
                FOR_EACH(i, NUM_ITERS) STASHED(slot + i) = streamed[i];
            }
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
            load_upcoming(max(slot, KEPT_SLOTS + NUM_ITERS) - NUM_ITERS);
            FOR_EACH(i, NUM_ITERS) {
                store_at(place_of(slot + i, GUARDED), results_of(scaling, streamed[i]));
                streamed[i] = upcoming[i];
            }
        } while (slot > KEPT_SLOTS);
    }
    FOR_EACH(i, SHARED_SLOTS) {
        const uint kept = CACHED_SLOTS + i;
        store_at(place_of(kept, GUARDED), results_of(scaling, STASHED(kept)));
    }
    FOR_EACH(i, CACHED_SLOTS) store_at(cached_place(0, i), results_of_cached(scaling, cached[i]));
}

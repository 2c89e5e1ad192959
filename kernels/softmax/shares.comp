#version 450
#extension GL_GOOGLE_include_directive : require

// SHARES workgroups to a row, in one dispatch. They can't wait for one another, so each sums up the
// whole row, but keeps and writes only every SHARES-th slot. All walk the row in the same order at
// about the same time, so memory is read once and the cache serves the others.
#define SHARED_ROWS

layout(constant_id = 6) const uint SHARES = 2;
layout(constant_id = 8) const bool BRANCHLESS = false;

#include "row.glsl"

const uint OWN_PER_STEP = NUM_ITERS / (SHARES - 1);

// Of the slots that go round in one turn, number 0 is this workgroup's own.
Place share_place(uint turn, uint number) {
    const uint share = (folded_group_index() + number) % SHARES;
    return place_of(turn * SHARES + share, kind_of(turn));
}

void main() {
    if (!take_row(folded_group_index() / SHARES)) return;
    open_row();

    Stream others;
    FOR_EACH(step, CACHED_SLOTS / OWN_PER_STEP) {
        FOR_EACH(i, OWN_PER_STEP) {
            const uint turn = step * OWN_PER_STEP + i;
            cached[turn] = load_slot(share_place(turn, 0));
            FOR_EACH(other, SHARES - 1) {
                streamed[i * (SHARES - 1) + other] = load_slot(share_place(turn, other + 1));
            }
        }
        add_others(others, step * OWN_PER_STEP, OWN_PER_STEP);
    }

    const Scaling scaling = scaling_of(summarize(join(start_stream(), others)));
    FOR_EACH(i, CACHED_SLOTS) store_at(share_place(i, 0), results_of_cached(scaling, cached[i]));
}

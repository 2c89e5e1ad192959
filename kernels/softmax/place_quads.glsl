// Where a thread's values lie when a row is read as aligned vectors of four.
//
// A row whose length is no multiple of four starts and ends inside a vector. Those two come first
// in the team's order, the last and then the first, so that only the EDGE slots pay for scalar
// access. Nothing outside the row is touched.

struct Place {
    uint kind;
    uint quad;
    bool inside;
};

uint row_start() { return row * p.cols; }

Place place_of(uint slot, uint kind) {
    const uint position = slot * LANES + team_lane();
    if (EDGE_SLOTS == 0) {
        return Place(kind, row * (p.cols / 4) + position, kind == WHOLE || position < p.cols / 4);
    }
    const uint first = row_start() / 4;
    const uint last = (row_start() + p.cols - 1) / 4;
    const bool inside = kind == WHOLE || position <= last - first;
    if (kind != EDGE) return Place(kind, first + position - 1, inside);
    const uint quad = position == 0 ? last : first + position - 1;
    return Place(kind, inside ? quad : last + 1, inside);
}

// Those before the row wrap round to very large ones.
uvec4 columns_at(Place at) { return at.quad * 4 - row_start() + uvec4(0, 1, 2, 3); }

bvec4 inside_row(Place at) {
    return at.kind == EDGE ? lessThan(columns_at(at), uvec4(p.cols)) : bvec4(at.inside);
}

// A load past the row reads its end again: a branch would keep the loads from overlapping.
uint readable_quad(Place at) {
    return at.kind == WHOLE ? at.quad : min(at.quad, (row_start() + p.cols) / 4 - 1);
}

uvec4 readable_columns(Place at) {
    return at.kind == EDGE ? min(columns_at(at), p.cols - 1)
                           : columns_at(Place(at.kind, readable_quad(at), true));
}

#define DEFINE_LOAD(name)                                                            \
    vec4 name##_at(Place at) {                                                       \
        if (at.kind != EDGE) return name##_load4(readable_quad(at));                 \
        const uvec4 indices = row_start() + readable_columns(at);                    \
        return GATHER(name, indices);                                                \
    }

// From a row of another tensor. In a ragged one, that need not be aligned as ours is.
#define DEFINE_OTHER_LOAD(name)                                                      \
    vec4 name##_at(Place at, uint other_row) {                                       \
        if (EDGE_SLOTS == 0) {                                                       \
            return name##_load4(readable_quad(at) + (other_row - row) * (p.cols / 4)); \
        }                                                                            \
        const uvec4 indices = other_row * p.cols + readable_columns(at);             \
        return GATHER(name, indices);                                                \
    }

void store_at(Place at, Result4 values) {
    const bvec4 inside = inside_row(at);
    if (inside.x && inside.w) {
        result_quads[at.quad] = NARROW4(OUT_TYPE, values);
    } else if (at.kind == EDGE) {
        SCATTER(at.quad * 4 + uvec4(0, 1, 2, 3), values, inside)
    }
}

// Where a thread's values lie when a row is read one element at a time, STRIDE apart.

struct Place {
    uint kind;
    uvec4 columns;
};

Place place_of(uint slot, uint kind) {
    return Place(kind, (slot * 4 + uvec4(0, 1, 2, 3)) * LANES + team_lane());
}

bvec4 inside_row(Place at) {
    return at.kind == WHOLE ? bvec4(true) : lessThan(at.columns, uvec4(p.cols));
}

// A load past the row reads its end again: a branch would keep the loads from overlapping.
uvec4 readable_columns(Place at) {
    return at.kind == WHOLE ? at.columns : min(at.columns, p.cols - 1);
}

uvec4 indices_in(uint any_row, uvec4 columns) {
    return any_row / STRIDE * p.cols * STRIDE + any_row % STRIDE + columns * STRIDE;
}

#define DEFINE_OTHER_LOAD(name)                                            \
    vec4 name##_at(Place at, uint other_row) {                             \
        const uvec4 indices = indices_in(other_row, readable_columns(at)); \
        return GATHER(name, indices);                                      \
    }

#ifndef TILED

#define DEFINE_LOAD(name)   \
    DEFINE_OTHER_LOAD(name) \
    vec4 name##_at(Place at) { return name##_at(at, row); }

void store_at(Place at, Result4 values) {
    const bvec4 inside = inside_row(at);
    SCATTER(indices_in(row, at.columns), values, inside)
}

#endif

// Rows that reach their teams through shared memory. A workgroup's rows lie end to end, so it can
// move them as one tile in full lines of memory, however short or odd each row is.
#include "place_scalars.glsl"

layout(constant_id = 6) const uint TILE_STEPS = 1;  // The elements that each thread moves.

shared float result_tile[TILE_STEPS * BLOCK_SIZE];

uint first_tile_row() { return folded_group_index() * TEAMS; }
uint tile_start() { return first_tile_row() * p.cols; }
uint tile_size() { return min(TEAMS, p.rows - first_tile_row()) * p.cols; }
uvec4 tile_places(uvec4 columns) { return (row - first_tile_row()) * p.cols + columns; }

#define DEFINE_LOAD(name)                                                                 \
    shared float name##_tile[TILE_STEPS * BLOCK_SIZE];                                    \
    void name##_fill_tile() {                                                             \
        FOR_EACH(i, TILE_STEPS) {                                                         \
            const uint place = i * BLOCK_SIZE + thread_index();                           \
            name##_tile[place] = name##_load(tile_start() + min(place, tile_size() - 1)); \
        }                                                                                 \
    }                                                                                     \
    vec4 name##_at(Place at) {                                                            \
        const uvec4 places = tile_places(readable_columns(at));                           \
        vec4 values;                                                                      \
        FOR_EACH_VALUE(k, values[k] = name##_tile[places[k]])                             \
        return values;                                                                    \
    }

void store_at(Place at, vec4 values) {
    const bvec4 inside = inside_row(at);
    FOR_EACH_VALUE(k, if (inside[k]) result_tile[tile_places(at.columns)[k]] = values[k])
}

void empty_result_tile() {
    FOR_EACH(i, TILE_STEPS) {
        const uint place = i * BLOCK_SIZE + thread_index();
        if (place < tile_size()) {
            result_elements[tile_start() + place] = NARROW(OUT_TYPE, result_tile[place]);
        }
    }
}

// The gradient scale * y * (dy - dot(y, dy)), as the steps that rows.comp and split.comp put
// together. forward.glsl explains them.

INPUT_TENSOR(y, IN_TYPE, 1)
INPUT_TENSOR(dy, IN_TYPE, 2)
DEFINE_LOAD(y)
DEFINE_LOAD(dy)

struct Slot {
    vec4 y;
    vec4 dy;
    bvec4 inside;
};

CACHE_ARRAY(cached);
STEP_ARRAY(streamed);

#define Stream Sum
#define Summary Sum
#define Scaling Sum

void open_row() {}

Slot load_slot(Place at) { return Slot(y_at(at), dy_at(at), inside_row(at)); }

void add_products(inout Sum sum, Slot slot) {
    add_terms(sum, mix(vec4(0), slot.y * slot.dy, slot.inside));
}

Stream start_stream() {
    Sum sum = EMPTY_SUM;
    FOR_EACH(i, CACHED_SLOTS) add_products(sum, cached[i]);
    return sum;
}

void add_streamed(inout Stream stream) {
    FOR_EACH(i, NUM_ITERS) add_products(stream, streamed[i]);
    fold_errors(stream);
}

Summary summarize(Stream stream) { return team_sum(stream, false); }

vec4 pack_summary(Summary summary) { return vec4(summary, 0, 0); }

#ifdef SPLIT
Summary merge_chunks() {
    Sum sum = EMPTY_SUM;
    for (uint step = 0; step < MERGE_STEPS; ++step) sum = merge(sum, chunk_summary(step).xy);
    return team_sum(sum, false);
}
#endif

// An infinite sum has NaN for its errors.
Scaling scaling_of(Summary summary) { return vec2(summary.x, isnan(summary.y) ? 0.0 : summary.y); }

vec4 results_of(Scaling scaling, Slot slot) {
    precise vec4 results = ((slot.dy - scaling.x) - scaling.y) * (PRESCALE * SCALE) * slot.y;
    return results;
}

#define results_of_cached results_of

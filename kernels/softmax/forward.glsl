// Softmax and its logarithm, as the steps that rows.comp and split.comp put together:
//
//   open_row, load_slot            read
//   start_stream, add_streamed     sum up one thread's cached slots, and then any others
//   summarize, merge_chunks        sum up a team's streams, or a row's summaries
//   scaling_of                     once for a row
//   results_of, results_of_cached  once for a slot
#include "normalize.glsl"

INPUT_TENSOR(x, IN_TYPE, 1)
DEFINE_LOAD(x)

struct Slot {
    vec4 logits;
#ifdef MASKED
    vec4 errors;
#endif
};

CACHE_ARRAY(cached);
STEP_ARRAY(streamed);

// Those past the end of the row are -inf.
vec4 load_logits(Place at) {
    if (UNIT_SCALE != 0 && at.kind == WHOLE) return x_at(at);
    precise vec4 logits = fma(x_at(at), vec4(PRESCALE), mix(vec4(-INF), vec4(0), inside_row(at)));
    return logits;
}

#ifdef MASKED
#include "mask.glsl"
#else
void open_row() {}
Slot load_slot(Place at) { return Slot(load_logits(at)); }
vec4 errors_of(Slot slot) { return vec4(0); }
float least_peak() { return LOWEST; }
void add_sink(inout Sum sum, float peak) {}
#endif

float max_of(float peak, vec4 logits) {
    return max(peak, max(max(logits.x, logits.y), max(logits.z, logits.w)));
}

float cache_peak() {
    float peak = least_peak();
    FOR_EACH(i, CACHED_SLOTS) peak = max_of(peak, cached[i].logits);
    return peak;
}

// A large team has a processor to itself, and memory would lie idle if no thread began before all
// had loaded. So there each sums in a frame of its own, and changes to the team's afterwards. A
// small team finds its maximum first, which takes fewer instructions.
const bool OWN_FRAMES = NUM_ITERS > 0 ? true : LANES * CACHE_SIZE > 4096;

struct Stream {
    float peak;
    float anchor;  // The logit whose frame the sum is in.
    Sum sum;
};

// Of a row, or of one chunk of it.
struct Summary {
    float peak;
    Sum sum;  // In the peak's frame.
};

#if LOG
#include "cache_logits.glsl"
#else
#include "cache_weights.glsl"
#endif

void add_streamed(inout Stream stream) {
    float peak = stream.peak;
    FOR_EACH(i, NUM_ITERS) peak = max_of(peak, streamed[i].logits);
    // The frame lags behind the peak, or a slowly rising row would be rounded at each step.
    if ((peak - stream.anchor) * SCALE > 4.0) {
        stream.sum = reframe(stream.sum, frame_change(stream.anchor, peak));
        stream.anchor = peak;
    }
    FOR_EACH(i, NUM_ITERS) add_slot(stream, streamed[i]);
    stream.peak = peak;
    fold_errors(stream.sum);
}

#ifdef SPLIT
Summary merge_chunks() {
    float peak = LOWEST;
    for (uint step = 0; step < MERGE_STEPS; ++step) peak = max(peak, chunk_summary(step).w);
    // These can't raise the peak. But unless they are needed here, their loads are put off.
    FOR_EACH(i, CACHED_SLOTS) peak = max(peak, cached[i].logits.x);
    peak = team_max(peak);

    Sum sum = EMPTY_SUM;
    for (uint step = 0; step < MERGE_STEPS; ++step) {
        const vec4 chunk = chunk_summary(step);
        Sum part = reframe(Sum(chunk), frame_change(chunk.w, peak));
#if LOG
        if (chunk.w != peak) {
            add_term(part, part.z * weight(frame_for(peak), chunk.w, 0.0));
            part.z = 0.0;
        }
#endif
        sum = step == 0 ? part : merge(sum, part);
    }
    return Summary(peak, team_sum(sum, false));
}
#endif

Result4 results_of(Scaling scaling, Slot slot) {
    Result4 results;
    FOR_EACH_VALUE(k, results[k] = normalized(scaling, slot.logits[k], errors_of(slot)[k]))
    return results;
}

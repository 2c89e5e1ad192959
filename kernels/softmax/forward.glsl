// Softmax and its logarithm, as the steps that rows.comp and split.comp put together.
#include "normalize.glsl"

INPUT_TENSOR(x, IN_TYPE, 1)
DEFINE_LOAD(x)

struct Slot {
    vec4 logits;
    vec4 errors;  // Only a mask gives any.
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
Slot load_slot(Place at) { return Slot(load_logits(at), vec4(0)); }
float least_peak() { return LOWEST; }
void add_sink(inout Sum sum, float peak) {}
#endif

float max_of(float peak, vec4 logits) {
    return max(peak, max(max(logits.x, logits.y), max(logits.z, logits.w)));
}

// A thread's share of what isn't cached, summed before the row's maximum is known.
struct Stream {
    float peak;
    float anchor;  // The logit whose frame the sum is in.
    Sum sum;       // For a logarithm, without the peak.
};

Stream empty_stream() { return Stream(-INF, LOWEST, EMPTY_SUM); }

// For a logarithm, the highest logit so far is held back, until a higher one takes its place.
float summed_logit(inout Stream stream, float logit) {
#if LOG
    const float held = stream.peak;
    stream.peak = logit > held ? logit : held;
    return logit > held ? held : logit;
#else
    return logit;
#endif
}

void add_streamed(inout Stream stream) {
    float peak = stream.peak;
    FOR_EACH(i, NUM_ITERS) peak = max_of(peak, streamed[i].logits);
    // The frame lags behind the peak, or a slowly rising row would be rounded at each step.
    if ((peak - stream.anchor) * SCALE > 4.0) {
        stream.sum = reframe(stream.sum, frame_change(stream.anchor, peak));
        stream.anchor = peak;
    }
    const Frame frame = frame_for(stream.anchor);
    FOR_EACH(i, NUM_ITERS) {
        vec4 terms;
        FOR_EACH_VALUE(k, terms[k] = weight(frame, summed_logit(stream, streamed[i].logits[k]),
                                            streamed[i].errors[k]))
        add_terms(stream.sum, terms);
    }
    stream.peak = peak;
    fold_errors(stream.sum);
}

// Of a row, or of one chunk of it.
struct Summary {
    float peak;
    Sum sum;  // In the peak's frame.
};

#if LOG

Summary summarize(Stream stream) {
    float peak = NUM_ITERS > 0 ? max(LOWEST, stream.peak) : LOWEST;
    FOR_EACH(i, CACHED_SLOTS) peak = max_of(peak, cached[i].logits);
    peak = team_max(peak);

    Sum sum = EMPTY_SUM;
    if (NUM_ITERS > 0) {
        sum = reframe(stream.sum, frame_change(stream.anchor, peak));
        const float term = summand(sum, peak, stream.peak, 0.0);
        add_term(sum, term);
    }
    FOR_EACH(i, CACHED_SLOTS) {
        vec4 terms;
        FOR_EACH_VALUE(k, terms[k] = summand(sum, peak, cached[i].logits[k], 0.0))
        add_terms(sum, terms);
    }
    return Summary(peak, team_sum(sum, false));
}

#else

// A large team has a processor to itself, and memory would lie idle if no thread began before all
// had loaded. So there each weighs its values in a frame of its own, and changes frames after.
const bool OWN_FRAMES = NUM_ITERS > 0 ? true : LANES * CACHE_SIZE > OWN_ABOVE;
vec2 cache_change = vec2(1.0);
float cache_amount;

// Leaves weights in the cache in place of logits. The sum starts at a bias above all that `count`
// weights can add up to: its x then lies on one grid in every thread, and adds up exactly.
Sum weigh_cache(float peak, uint count) {
    const Frame frame = frame_for(peak);
    const float bias = 1.5 * float(count) * HEADROOM_FACTOR;
    precise vec2 sum = vec2(bias, 0.0);
    FOR_EACH(i, CACHED_SLOTS) {
        vec4 terms;
        FOR_EACH_VALUE(k, terms[k] = weight(frame, cached[i].logits[k], cached[i].errors[k]))
        cached[i].logits = terms;
        precise float term = (terms.x + terms.y) + (terms.z + terms.w);
        precise float total = sum.x + term;
        sum = vec2(total, sum.y + (term - (total - sum.x)));
    }
    sum.x -= bias;
    return sum;
}

Summary summarize(Stream stream) {
    float own_peak = NUM_ITERS > 0 ? max(least_peak(), stream.peak) : least_peak();
    FOR_EACH(i, CACHED_SLOTS) own_peak = max_of(own_peak, cached[i].logits);
    if (!OWN_FRAMES) {
        const float peak = team_max(own_peak);
        const Sum sum = weigh_cache(peak, LANES * CACHE_SIZE);
        return Summary(peak, team_sum(sum, true));
    }
    Sum sum = weigh_cache(own_peak, CACHE_SIZE);
    const float peak = team_max(own_peak);
    cache_change = frame_change(own_peak, peak);
    sum = reframe(sum, cache_change);
    if (NUM_ITERS > 0) sum = merge(sum, reframe(stream.sum, frame_change(stream.anchor, peak)));
    return Summary(peak, team_sum(sum, false));
}

#endif

vec4 pack_summary(Summary summary) {
#if LOG
    return vec4(summary.sum, summary.peak);
#else
    return vec4(summary.sum, 0, summary.peak);
#endif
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

Scaling scaling_of(Summary summary) {
    add_sink(summary.sum, summary.peak);
#if !LOG
    cache_amount = share_of(cache_change.x, summary.sum);
#endif
    return scaling_for(summary.peak, summary.sum);
}

Result4 results_of(Scaling scaling, Slot slot) {
    Result4 results;
    FOR_EACH_VALUE(k, results[k] = normalized(scaling, slot.logits[k], slot.errors[k]))
    return results;
}

// Of a slot that summarize has seen.
Result4 results_of_summarized(Scaling scaling, Slot slot) {
#if LOG
    return results_of(scaling, slot);
#else
    precise Result4 results = Result4(slot.logits) * cache_amount;
    if (OWN_FRAMES && HEADROOM > 0) results *= cache_change.y;
    return results;
#endif
}

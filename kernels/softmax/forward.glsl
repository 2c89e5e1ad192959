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
    precise vec4 logits = fma(x_at(at), vec4(p.prescale), mix(vec4(-INF), vec4(0), inside_row(at)));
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

void add_streamed(inout Stream stream) {
    float peak = stream.peak;
    FOR_EACH(i, NUM_ITERS) peak = max_of(peak, streamed[i].logits);
    // The frame lags behind the peak, or a slowly rising row would be rounded at each step.
    if ((peak - stream.anchor) * p.scale > 4.0) {
        stream.sum = reframe(stream.sum, stream.anchor, peak);
        stream.anchor = peak;
    }
    const Frame frame = frame_for(stream.anchor);
    FOR_EACH(i, NUM_ITERS) {
        vec4 terms;
        FOR_EACH(k, 4) {
            float logit = streamed[i].logits[k];
#if LOG
            const float before = stream.peak;
            stream.peak = logit > before ? logit : before;
            logit = logit > before ? before : logit;
#endif
            terms[k] = weight(frame, logit, streamed[i].errors[k]);
        }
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

// Unless the result is a logarithm, this leaves weights in the cache in place of logits.
Summary summarize(Stream stream) {
    float peak = NUM_ITERS > 0 ? max(least_peak(), stream.peak) : least_peak();
    FOR_EACH(i, CACHED_SLOTS) peak = max_of(peak, cached[i].logits);
    peak = team_max(peak);

    Sum sum = EMPTY_SUM;
    if (NUM_ITERS > 0) {
        sum = reframe(stream.sum, stream.anchor, peak);
#if LOG
        const float term = summand(sum, peak, stream.peak, 0.0);
        add_term(sum, term);
#endif
    }
    FOR_EACH(i, CACHED_SLOTS) {
        vec4 terms;
        FOR_EACH(k, 4) terms[k] = summand(sum, peak, cached[i].logits[k], cached[i].errors[k]);
        add_terms(sum, terms);
#if !LOG
        cached[i].logits = terms;
#endif
    }
    return Summary(peak, team_sum(sum));
}

vec4 pack_summary(Summary summary) {
#if LOG
    return vec4(summary.sum, summary.peak);
#else
    return vec4(summary.sum, 0, summary.peak);
#endif
}

#ifdef SPLIT
Summary merge_chunks() {
    // The first stays in registers, and is most often a thread's only one.
    const vec4 first = team_lane() < p.chunks ? chunk_summary(min(team_lane(), p.chunks - 1))
                                              : vec4(0, 0, 0, LOWEST);
    float peak = first.w;
    for (uint i = team_lane() + LANES; i < p.chunks; i += LANES) peak = max(peak, chunk_summary(i).w);
    peak = team_max(peak);

    Sum sum = EMPTY_SUM;
    for (uint i = team_lane(); i < p.chunks; i += LANES) {
        const vec4 chunk = i < LANES ? first : chunk_summary(i);
        Sum part = reframe(Sum(chunk), chunk.w, peak);
#if LOG
        if (chunk.w != peak) {
            add_term(part, part.z * weight(frame_for(peak), chunk.w, 0.0));
            part.z = 0.0;
        }
#endif
        sum = merge(sum, part);
    }
    return Summary(peak, team_sum(sum));
}
#endif

Scaling scaling_of(Summary summary) {
    add_sink(summary.sum, summary.peak);
    return scaling_for(summary.peak, summary.sum);
}

vec4 results_of(Scaling scaling, Slot slot) {
    vec4 results;
    FOR_EACH(k, 4) results[k] = normalized(scaling, slot.logits[k], slot.errors[k]);
    return results;
}

// Of a slot that summarize has seen.
vec4 results_of_summarized(Scaling scaling, Slot slot) {
#if LOG
    return results_of(scaling, slot);
#else
    precise vec4 results = slot.logits * scaling.amount;
    return results;
#endif
}

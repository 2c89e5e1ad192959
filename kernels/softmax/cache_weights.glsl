// The steps of forward.glsl that are softmax's own. Its cache trades the logits for their weights,
// so that each is worked out once.

float cache_anchor;  // The logit whose frame the cached weights are in.
vec2 cache_factors;  // From those to results.

vec4 weights_of(Frame frame, Slot slot) {
    vec4 weights;
    FOR_EACH_VALUE(k, weights[k] = weight(frame, slot.logits[k], errors_of(slot)[k]))
    return weights;
}

void add_slot(inout Stream stream, Slot slot) {
    add_terms(stream.sum, weights_of(frame_for(stream.anchor), slot));
}

// The sum starts at a bias above all that `count` weights can add up to. That makes its errors
// cheap to find, and puts its x on one grid in every thread that has the same frame.
Sum weigh_cache(float peak, uint count) {
    cache_anchor = peak;
    const float bias = 1.5 * float(count) * HEADROOM_FACTOR;
    precise vec2 sum = vec2(bias, 0.0);
    FOR_EACH(i, CACHED_SLOTS) {
        const vec4 weights = weights_of(frame_for(peak), cached[i]);
        cached[i].logits = weights;
        precise float term = (weights.x + weights.y) + (weights.z + weights.w);
        precise float total = sum.x + term;
        sum = vec2(total, sum.y + (term - (total - sum.x)));
    }
    sum.x -= bias;
    return sum;
}

Stream start_stream() {
    const float peak = cache_peak();
    if (!OWN_FRAMES) return Stream(peak, peak, EMPTY_SUM);
    return Stream(peak, peak, weigh_cache(peak, CACHE_SIZE));
}

Summary summarize(Stream stream) {
    const float peak = team_max(stream.peak);
    if (!OWN_FRAMES) return Summary(peak, team_sum(weigh_cache(peak, LANES * CACHE_SIZE), true));
    return Summary(peak, team_sum(reframe(stream.sum, frame_change(stream.anchor, peak)), false));
}

vec4 pack_summary(Summary summary) { return vec4(summary.sum, 0, summary.peak); }

Scaling scaling_of(Summary summary) {
    add_sink(summary.sum, summary.peak);
    const vec2 change = OWN_FRAMES ? frame_change(cache_anchor, summary.peak) : vec2(1.0);
    cache_factors = vec2(share_of(change.x, summary.sum), change.y);
    return scaling_for(summary.peak, summary.sum);
}

Result4 results_of_cached(Scaling scaling, Slot slot) {
    precise Result4 results = Result4(slot.logits) * cache_factors.x;
    if (OWN_FRAMES) results *= cache_factors.y;
    return results;
}

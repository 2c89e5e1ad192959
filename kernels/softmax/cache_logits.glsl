// The steps of forward.glsl that are the logarithm's own. Its cache keeps the logits.

// The highest logit so far is held back from the sum, until a higher one takes its place.
float exchange_with_peak(inout Stream stream, float logit) {
    const float held = stream.peak;
    stream.peak = logit > held ? logit : held;
    return logit > held ? held : logit;
}

void add_slot(inout Stream stream, Slot slot) {
    const Frame frame = frame_for(stream.anchor);
    vec4 terms;
    FOR_EACH_VALUE(k, terms[k] = weight(frame, exchange_with_peak(stream, slot.logits[k]), 0.0))
    add_terms(stream.sum, terms);
}

Stream start_stream() {
    Stream stream = Stream(-INF, cache_peak(), EMPTY_SUM);
    if (OWN_FRAMES) {
        FOR_EACH(i, CACHED_SLOTS) add_slot(stream, cached[i]);
    }
    return stream;
}

Summary summarize(Stream stream) {
    const float peak = team_max(max(stream.anchor, stream.peak));
    Sum sum = EMPTY_SUM;
    if (OWN_FRAMES) {
        sum = reframe(stream.sum, frame_change(stream.anchor, peak));
        const float term = summand(sum, peak, stream.peak);
        add_term(sum, term);
    } else {
        FOR_EACH(i, CACHED_SLOTS) {
            vec4 terms;
            FOR_EACH_VALUE(k, terms[k] = summand(sum, peak, cached[i].logits[k]))
            add_terms(sum, terms);
        }
    }
    return Summary(peak, team_sum(sum, false));
}

vec4 pack_summary(Summary summary) { return vec4(summary.sum, summary.peak); }

Scaling scaling_of(Summary summary) { return scaling_for(summary.peak, summary.sum); }

#define results_of_cached results_of

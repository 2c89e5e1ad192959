// The logits of attention: a mask that heads and batches may share, ALiBi's slope for each head
// (Press et al., "Train Short, Test Long"), and a sink. Like x, all are in units of 1 / scale.

INPUT_TENSOR(mask, MASK_TYPE, 2)
DEFINE_OTHER_LOAD(mask)
layout(binding = 3) readonly buffer Sinks { float sinks[]; };

uint mask_row;
float slope;
vec2 sink;  // A logit and its error.

// A larger error belongs to a logit past 2^28 or to an infinite one, and could overflow its weight.
float usable(float error) { return abs(error) * SCALE <= 16.0 ? error : 0.0; }

float alibi_slope(uint head) {
    const float steps = float(head < p.pow2_heads ? 2 * head + 2 : 2 * (head - p.pow2_heads) + 1);
    precise float exponent = steps * -p.slope_step_high;
    const float n = roundEven(exponent);
    precise float fraction = (exponent - n) - steps * p.slope_step_low;
    return ldexp(exp_near_zero(fraction * 0.693147181), int(n));
}

void open_row() {
    const uint matrix = row / p.head_rows;
    const uint batch = matrix / p.heads;
    const uint head = matrix - batch * p.heads;
    const uint mask_matrix = batch % p.mask_batch * p.mask_heads + head % p.mask_heads;
    mask_row = row + (mask_matrix - matrix) * p.head_rows;
    slope = alibi_slope(head) * p.inverse_scale_high;
#if HAS_SINKS
    precise float logit = sinks[head] * p.inverse_scale_high;
    const float error = product_error(sinks[head], p.inverse_scale_high, logit);
    sink = vec2(logit, usable(fma(sinks[head], p.inverse_scale_low, error)));
#endif
}

Slot load_slot(Place at) {
    const vec4 logits = load_logits(at);
#if HAS_MASK
    precise vec4 biases = mask_at(at, mask_row) * slope;
    precise vec4 totals = logits + biases;
    vec4 errors;
    FOR_EACH_VALUE(k, errors[k] = usable(sum_error(logits[k], biases[k], totals[k])))
    return Slot(totals, errors);
#else
    return Slot(logits, vec4(0));
#endif
}

vec4 errors_of(Slot slot) { return slot.errors; }

float least_peak() { return HAS_SINKS != 0 ? max(sink.x, LOWEST) : LOWEST; }

void add_sink(inout Sum sum, float peak) {
    if (HAS_SINKS != 0) add_term(sum, weight(frame_for(peak), sink.x, sink.y));
}

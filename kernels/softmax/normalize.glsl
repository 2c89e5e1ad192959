// From logits to a sum of weights, and from that sum to results. It is valid HLSL too.

// What a thread needs to turn the logits of its row into results.
struct Scaling {
    float peak;
    Result amount;  // The factor of each weight, or the logarithm to subtract.
};

#if LOG

// The result at the maximum is -log(1 + the other weights), which may be tiny. So maxima are
// counted, and only the others are summed.
float summand(inout Sum sum, float peak, float logit) {
    const float term = weight(frame_for(peak), logit, 0.0);
    sum.z += logit == peak ? 1.0 : 0.0;
    return logit == peak ? 0.0 : term;
}

// log(1 + a) for a >= 0. Vulkan's log has no relative bound near 1.
float log_one_plus(float a) {
    precise float total = 1.0 + a;
    const uint k = (floatBitsToUint(total) - floatBitsToUint(0.70710678)) >> 23;
    const float down = uintBitsToFloat((127u - k) << 23);
    precise float g = (total * down - 1.0) + sum_error(1.0, a, total) * down;
    // log(1 + g) is 2 atanh(z), written so that the error of z is of second order.
    const float z = g / (2.0 + g);
    const float w = z * z;
    const float series = w * fma(fma(fma(2.0 / 9.0, w, 2.0 / 7.0), w, 2.0 / 5.0), w, 2.0 / 3.0);
    precise float small = fma(z, series - g, float(k) * 1.42860682e-6) + g;
    precise float result = fma(float(k), 0.693145752, small);
    return result;
}

Scaling scaling_for(float peak, Sum sum) {
    const float unit = 1.0 / HEADROOM_FACTOR;
    const float others = divide(sum.xy, vec2(weight(frame_for(peak), peak, 0.0) * unit, 0.0));
    precise float rest = others * unit + (sum.z - 1.0);
    // A tiny rest is its own logarithm, and keeps its headroom until it has met the gain.
    const bool tiny = rest < 1e-9;
    const float logarithm = sum.z == 0.0 ? NAN : tiny ? others : log_one_plus(rest);
    Scaling scaling;
    scaling.peak = peak;
    scaling.amount = Result(logarithm) * Result(tiny ? GAIN * unit : GAIN);
    return scaling;
}

Result normalized(Scaling scaling, float logit, float error) {
    precise float below = logit - scaling.peak;
    return fma(Result(below), Result(SCALE * GAIN), -scaling.amount);
}

#else

float summand(inout Sum sum, float peak, float logit) {
    return weight(frame_for(peak), logit, 0.0);
}

float share_of(float weight, Sum sum) {
    return sum.x + sum.y == 0.0 ? EMPTY_ROW : divide(vec2(weight * GAIN, 0.0), sum.xy);
}

Scaling scaling_for(float peak, Sum sum) {
    Scaling scaling;
    scaling.peak = peak;
    scaling.amount = Result(share_of(1.0, sum));
    return scaling;
}

Result normalized(Scaling scaling, float logit, float error) {
    precise Result result = Result(weight(frame_for(scaling.peak), logit, error)) * scaling.amount;
    return result;
}

#endif

// One function for each operation. `p` holds the operation's own parameters. None need care about
// NaN, which the skeleton passes through.
#include "exponential.glsl"
#include "sine.glsl"

float with_sign_of(float x, float magnitude) {
    return flip_sign(magnitude, floatBitsToUint(x) & 0x80000000u);
}

float op_abs(float x, vec4 p) { return abs(x); }
float op_neg(float x, vec4 p) { return -x; }
float op_sgn(float x, vec4 p) { return sign(x); }
float op_step(float x, vec4 p) { return float(x > 0.0); }
float op_relu(float x, vec4 p) { return max(x, 0.0); }
float op_leaky_relu(float x, vec4 p) { return fma(p.x, min(x, 0.0), max(x, 0.0)); }
float op_scale(float x, vec4 p) { return fma(x, p.x, p.y); }
float op_floor(float x, vec4 p) { return floor(x); }
float op_ceil(float x, vec4 p) { return ceil(x); }
float op_trunc(float x, vec4 p) { return trunc(x); }

// Adding a whole half would carry 0.49999997 and the odd numbers above 2^23 too far.
float op_round(float x, vec4 p) {
    return trunc(x + with_sign_of(x, 0.49999997));
}

float op_hardsigmoid(float x, vec4 p) {
    precise float ramp = (x + 3.0) * (1.0 / 6.0);  // x / 6 + 1 / 2 would cancel near -3.
    return clamp(ramp, 0.0, 1.0);
}

float op_hardswish(float x, vec4 p) { return max(x, -3.0) * op_hardsigmoid(x, p); }

float op_exp(float x, vec4 p) { return accurate_exp(x); }
float op_expm1(float x, vec4 p) { return accurate_expm1(x); }
float op_elu(float x, vec4 p) { return select(x > 0.0, x, accurate_expm1(x)); }
float op_sin(float x, vec4 p) { return accurate_sin(x); }

float op_xielu(float x, vec4 p) {
    const float alpha_n = p.x, alpha_p = p.y, beta = p.z, eps = p.w;
    // With the terms in x gathered, -inf gives the limit.
    const float linear = select(beta == alpha_n, 0.0, (beta - alpha_n) * x);
    const float negative = fma(alpha_n, accurate_expm1(min(x, eps)), linear);
    return select(x > 0.0, x * fma(alpha_p, x, beta), negative);
}

float op_softplus(float x, vec4 p) {
    const float e = accurate_exp(-abs(x));
    return max(x, 0.0) + fma(e, e * log1p_series(e), e);
}

float op_sigmoid(float x, vec4 p) {
    return times_sigmoid(1.0, UNIT_RATE, clamp(x, VANISHING, SATURATED), 0.0);
}

float op_tanh(float x, vec4 p) {
    const float far = 1.0 - times_sigmoid(2.0, UNIT_RATE, max(-2.0 * abs(x), -SATURATED), 0.0);
    const float square = x * x;
    return select(abs(x) < 0.625, fma(x, square * tanh_series(square), x), with_sign_of(x, far));
}

// x sigmoid(k x).
float swish(float x, Rate rate) {
    const float bounded = max(x, VANISHING / rate.k);
    return select(x > SATURATED / rate.k, x, times_sigmoid(bounded, rate, bounded, 0.0));
}

float op_silu(float x, vec4 p) { return swish(x, UNIT_RATE); }
float op_gelu_quick(float x, vec4 p) { return swish(x, GELU_QUICK_RATE); }

// x (1 + tanh u) / 2 = x sigmoid(2 u), and 2 u = GELU_RATE.k x (x^2 + GELU_LINEAR).
float op_gelu(float x, vec4 p) {
    const float b = max(x, -10.875);
#if NARROW_RESULT
    const float cubic = b * fma(b, b, GELU_LINEAR.x + GELU_LINEAR.y), cubic_low = 0.0;
#else
    // The exponent reaches -109, where 1 ULP of it is 64 of the result. So its leading part is
    // built exactly, from factors of 12 bits.
    const float h = round_to_multiple(b, 1.0 / 256.0);
    precise float factor = fma(h, h, GELU_LINEAR.x);
    const float factor_high = round_to_multiple(factor, 1.0 / 16.0);
    precise float cubic = h * factor_high;
    precise float cubic_low = fma(b - h, fma(b, b + h, factor),
                                  fma(h, factor - factor_high, b * GELU_LINEAR.y));
#endif
    return select(x > 6.0, x, times_sigmoid(b, GELU_RATE, cubic, cubic_low));
}

// max(x, 0) - t M(t) e^(-t^2 / 2), with t = |x|.
float op_gelu_erf(float x, vec4 p) {
    const float t = min(abs(x), MILLS_END);
    const float w = reciprocal(t + MILLS_SCALE);
#if NARROW_RESULT
    const float mills = w * mills_ratio(w);
    const float bell = exp2(t * t * (-0.5 * UNIT_RATE.k_log2e));
    precise float below_zero = -t * mills * bell;  // In this order, nothing underflows early.
    return select(x > 0.0, x * fma(-mills, bell, 1.0), below_zero);
#else
    // All of M but a simple quotient joins the exponent, where its rounding costs least.
    const float v = t * w;
    const float h = round_to_multiple(t, 1.0 / 128.0);
    precise float rest =
        fma(-0.5 * (t - h), t + h, fma(v, mills_exponent(v - 0.25), MILLS_LOG_SHIFT));
    const Exponential e = split_exp(UNIT_RATE, -0.5 * h * h, rest);

    // t / (t + MILLS_SHIFT) as q + q_low. Both are scaled up until the end, lest they underflow.
    const float inverse = reciprocal(t + MILLS_SHIFT);
    precise float top = t * power_of_two(48);
    precise float q = top * inverse;
    precise float q_low = fma(-q, min(t, MILLS_SHIFT), fma(-q, max(t, MILLS_SHIFT), top)) * inverse;
    precise float tail = q + fma(q + q_low, e.p, q_low);
    const int half_n = (e.n - 1) >> 1;
    precise float y = fma(-tail * power_of_two(half_n), power_of_two(e.n - 1 - half_n),
                          x > 0.0 ? top : 0.0) * power_of_two(-48);
    return x > 6.0 ? x : y;
#endif
}

// SiLU's slope at u = -|x| is E (1 + u + E) / (1 + E)^2 with E = e^u, and at |x| one minus that.
// It comes as `slope` times `scale`: it can underflow where its product with the gradient doesn't.
float op_silu_back(float x, float gradient) {
    const float u = max(-abs(x), -174.0);
#if NARROW_RESULT
    const float scale = accurate_exp(0.5 * u);
    const float e = scale * scale;
#else
    const Exponential falling = split_exp(UNIT_RATE, u, 0.0);
    const Exponential rising = split_exp(UNIT_RATE, -u, 0.0);
    const int half_n = falling.n >> 1;
    const float scale = power_of_two(half_n), other_half = power_of_two(falling.n - half_n);
    precise float power = scale * other_half;
    precise float e = fma(power, falling.p, power);
#endif

    // 1 + u + E cancels at SiLU's minimum, so there it is a series in the distance from that.
    precise float d_high = u - SILU_MINIMUM.x;
    precise float d = d_high - SILU_MINIMUM.y;
    const bool near = abs(d_high) < 0.25;
    precise float top = select(near, d_high, 1.0 + u);
    precise float top_low = select(near, fma(d, silu_minimum_series(d), -SILU_MINIMUM.y), e);

#if NARROW_RESULT
    const float slope = (top + top_low) * scale * reciprocal((1.0 + e) * (1.0 + e));
#else
    // (1 + E)^2 / E = 1 / E + 2 + E.
    precise float slope = quotient(top, top_low, 1.0, fma(power, 2.0 + e, rising.p)) * other_half;
#endif
    precise float below_zero = select(x < -174.0, 0.0, slope) * (gradient * scale);
    return select(x > 0.0, gradient * fma(-slope, scale, 1.0), below_zero);
}

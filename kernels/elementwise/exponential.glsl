// e^x and the quotients built on it.
//
// An f32 result has 4 ULP to spend, less than Vulkan allows its own exp2, so it takes polynomials
// and corrected divisions. Wherever a product must be exact its factors are short, so fma needn't
// be fused. A 16-bit result (NARROW_RESULT) has 82 ULP of f32 to spend before it is 0.51 of its
// own, but half the time: it takes the driver's exp2 and division as they are.
#include "coefficients.glsl"

// Adding this rounds to an integer, which the sum's low bits then hold.
const float ROUNDER = 12582912.0;

// Unlike ?: it evaluates both sides first, so that a compiler has no branch to keep.
float select(bool condition, float yes, float no) { return condition ? yes : no; }

// A function of its own keeps `precise` from reaching the division, which could make it slow.
float reciprocal(float x) { return 1.0 / x; }

// For n from -126 to 127.
float power_of_two(int n) { return intBitsToFloat((n + 127) << 23); }

// x to the nearest multiple of `unit`, a power of two.
float round_to_multiple(float x, float unit) {
    precise float rounded = (x + ROUNDER * unit) - ROUNDER * unit;
    return rounded;
}

// 2^n (1 + p), with p between -0.3 and 0.42. Keeping the 1 apart saves its rounding.
struct Exponential {
    int n;
    float p;
};

// e^(k (x + x_low)), for |n| up to 511, by Cody and Waite's reduction.
Exponential split_exp(Rate rate, float x, float x_low) {
    precise float shifted = fma(x + x_low, rate.k_log2e, ROUNDER);
    precise float n = shifted - ROUNDER;
    precise float r = (fma(n, -rate.doubling.x, x) + fma(n, -rate.doubling.y, x_low)) * rate.k;
    precise float p = fma(r * r, expm1_series(r), r);
    return Exponential(floatBitsToInt(shifted) - floatBitsToInt(ROUNDER), p);
}

// (top + top_low) / (power + rest), where `power` is a power of two and the larger part. One Newton
// step on the unrounded operands takes out both their rounding and the driver's error.
float quotient(float top, float top_low, float power, float rest) {
    const float inverse = reciprocal(power + rest);
    precise float q = (top + top_low) * inverse;
    precise float corrected = fma(fma(-q, rest, fma(-q, power, top) + top_low), inverse, q);
    return corrected;
}

// Below this, even 112 e^x rounds to zero. Above the other, 1 + e^-x rounds to one.
const float VANISHING = -112.0;
const float SATURATED = 32.0;

#if NARROW_RESULT

float accurate_exp(float x) { return exp2(x * UNIT_RATE.k_log2e); }

float accurate_expm1(float x) {
    return select(abs(x) < 0.35, fma(x * x, expm1_series(x), x), accurate_exp(x) - 1.0);
}

float times_sigmoid(float factor, Rate rate, float x, float x_low) {
    const float small = power_of_two(-8);
    precise float y = factor * reciprocal(small + exp2(fma(x, -rate.k_log2e, -8.0))) * small;
    return y;
}

#else

float accurate_exp(float x) {
    const Exponential e = split_exp(UNIT_RATE, clamp(x, VANISHING, 89.0), 0.0);
    const int half_n = e.n >> 1;  // 2^n itself can be out of range.
    precise float y = (1.0 + e.p) * power_of_two(half_n) * power_of_two(e.n - half_n);
    return y;
}

float accurate_expm1(float x) {
    const Exponential e = split_exp(UNIT_RATE, clamp(x, -SATURATED, 89.0), 0.0);
    const float power = power_of_two(min(e.n, 127));
    precise float y = fma(power, e.p, power - 1.0) * (e.n > 127 ? 2.0 : 1.0);
    return y;
}

// factor / (1 + e^-z), for z = k (x + x_low) from VANISHING to SATURATED. The divisor is scaled
// down, since it would overflow while the result is still a normal number.
float times_sigmoid(float factor, Rate rate, float x, float x_low) {
    const Exponential e = split_exp(rate, -x, -x_low);
    const float small = power_of_two(-48);
    const float power = power_of_two(e.n - 48);
    precise float y =
        quotient(factor, 0.0, max(power, small), fma(power, e.p, min(power, small))) * small;
    return y;
}

#endif

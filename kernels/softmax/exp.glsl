// exp((logit - maximum) * scale) to about one ULP, whatever the logits and the scale. It is valid
// HLSL too.
//
// The plain formula rounds the difference and the product, and exp magnifies both errors up to
// 87 times. Here the logit itself is reduced to 2^n * e^r, and the maximum is taken off the integer
// n (Dukhan and Ablavatski, "The Two-Pass Softmax Algorithm"). Logits too large for that are so
// close to their maximum, if they count at all, that subtracting it is exact (Sterbenz's lemma).
//
// ROUGH_EXP is for results of 16 bits or fewer, where the plain formula is good enough.

#define INF uintBitsToFloat(0x7f800000u)
#define NAN uintBitsToFloat(0x7fc00000u)

// Maxima start here and not at -inf, so that no masked stretch of a row computes -inf - -inf.
#define LOWEST -3.402823466e38

// Adding this rounds to an integer, which then stands in the low bits.
#define ROUNDER 12582912.0

#define HEADROOM_FACTOR uintBitsToFloat((127u + HEADROOM) << 23)

// A masked logit comes with the rounding error of adding its mask.
#ifdef MASKED
#define PLUS_ERROR(value, error) ((value) + (error))
#else
#define PLUS_ERROR(value, error) (value)
#endif

// Minimax on |r| <= ln(2) / 2, to 0.07 * 2^-24.
float exp_near_zero(float r) {
    float q = fma(0.00138142216, r, 0.00836889911);
    q = fma(q, r, 0.0416684039);
    q = fma(q, r, 0.166665196);
    q = fma(q, r, 0.49999994);
    return fma(fma(q, r, 1.0), r, 1.0);
}

// exp((value + error) * scale) * 2^shift, or 0 where that is subnormal. A NaN stays one.
float shifted_exp(float value, float error, float shift) {
#if ROUGH_EXP
    precise float corrected = PLUS_ERROR(value, error);
    return exp2(fma(corrected, SCALE_LOG2E, shift));
#else
    // The cutoff gives a power of 0. Choosing the result instead would compile to a branch, and
    // `max` would lose a NaN.
    precise float cutoff = (shift + 127.0) * -LN2_HIGH;
    precise float whole = PLUS_ERROR(value, error);
    const bool vanishes = whole < cutoff;
    whole = vanishes ? cutoff : whole;

    precise float bias = shift + (ROUNDER + 127.0);
    precise float exponent = fma(whole, SCALE_LOG2E, bias);
    precise float n = exponent - bias;
    // LN2_HIGH has so few bits that its product with n is exact (Cody and Waite).
#ifdef MASKED
    precise float reduced = fma(n, -LN2_HIGH, value) + error;
    reduced = vanishes ? 0.0 : reduced;
#else
    precise float reduced = fma(n, -LN2_HIGH, whole);
#endif
    precise float r = fma(n, -LN2_LOW, UNIT_SCALE != 0 ? reduced : reduced * SCALE);
    return exp_near_zero(r) * uintBitsToFloat(floatBitsToUint(exponent) << 23);
#endif
}

// The unit that a row's weights are counted in. The logit that it is made for weighs about
// 2^HEADROOM, which keeps all that can reach the result clear of the subnormals.
struct Frame {
    float base;
    float shift;
};

Frame frame_for(float logit) {
    Frame frame;
    frame.base = ROUGH_EXP != 0 || abs(logit) * SCALE > 256.0 ? logit : 0.0;
    frame.shift = float(HEADROOM);
#if !ROUGH_EXP
    frame.shift -= roundEven((logit - frame.base) * SCALE_LOG2E);
#endif
    return frame;
}

float weight(Frame frame, float logit, float error) {
    precise float value = logit - frame.base;
    return shifted_exp(value, error, frame.shift);
}

// What takes a weight from the frame of one logit to that of a higher one, as two factors: their
// product may underflow where the weight times it doesn't. Between frames of one base both are
// powers of two, and nothing is lost.
vec2 frame_change(float from_logit, float to_logit) {
    const Frame from = frame_for(from_logit);
    const Frame to = frame_for(to_logit);
    const bool far = HEADROOM > 0 && (to_logit - from_logit) * SCALE > 8.0;
    precise float gap = from.base - to.base;
    return vec2(shifted_exp(gap, 0.0, to.shift - from.shift + (far ? 56.0 : 0.0)),
                far ? uintBitsToFloat((127u - 56u) << 23) : 1.0);
}

Sum reframe(Sum sum, vec2 change) {
    precise vec2 moved = sum.xy * change.x * change.y;
    sum.xy = moved;
    return sum;
}

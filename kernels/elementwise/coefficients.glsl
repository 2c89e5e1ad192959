// Printed by scripts/derive_polynomials.py. Edit that, not this.

// For e^(k x).
struct Rate {
    float k;
    float k_log2e;
    vec2 doubling;  // ln 2 / k.
};

const Rate UNIT_RATE =
    Rate(1.00000000e+00, 1.44269502e+00, vec2(6.93145752e-01, 1.42860677e-06));
const Rate GELU_QUICK_RATE =
    Rate(1.70200002e+00, 2.45546699e+00, vec2(4.07257080e-01, -2.56741077e-06));
const Rate GELU_RATE =
    Rate(7.13548139e-02, 1.02943242e-01, vec2(9.71386719e+00, 2.23840529e-04));

// Each vector is one number, in parts.
const vec2 GELU_LINEAR = vec2(2.23638611e+01, -1.08174800e-06);
const vec2 SILU_MINIMUM = vec2(-1.27846456e+00, 1.29792825e-08);
const vec4 PI = vec4(3.14160156e+00, -8.94069672e-06, 3.17886588e-08, -2.14926926e-12);

const float INVERSE_PI = 3.18309873e-01;
const uint PI_TIMES_2_30 = 3373259426u;
// A word of whole part, then the fraction.
const uint INVERSE_PI_WORDS[8] = uint[](
    0x00000000u, 0x517cc1b7u, 0x27220a94u, 0xfe13abe8u,
    0xfa9a6ee0u, 0x6db14accu, 0x9e21c820u, 0xff28b1d5u);

// M(t) is the normal distribution's tail beyond t, over e^(-t^2 / 2).
const float MILLS_SHIFT = 8.12500000e-01;
const float MILLS_LOG_SHIFT = -2.07639366e-01;
const float MILLS_SCALE = 3.00000000e+00;
const float MILLS_END = 1.50000000e+01;

// e^r - 1 = r + r^2 P(r)
// on [-0.35, 0.35].
#if NARROW_RESULT
// Off by at most 2^-21.0 of the result.
float expm1_series(float x) {
    float sum = 8.33807234e-03;
    sum = fma(sum, x, 4.18765210e-02);
    sum = fma(sum, x, 1.66668385e-01);
    sum = fma(sum, x, 4.99993801e-01);
    return sum;
}
#else
// Off by at most 2^-31.0 of the result.
float expm1_series(float x) {
    float sum = 1.97669127e-04;
    sum = fma(sum, x, 1.39332248e-03);
    sum = fma(sum, x, 8.33354145e-03);
    sum = fma(sum, x, 4.16664854e-02);
    sum = fma(sum, x, 1.66666657e-01);
    sum = fma(sum, x, 5.00000000e-01);
    return sum;
}
#endif

// tanh x = x + x^3 P(x^2)
// on [0, 0.625].
#if NARROW_RESULT
// Off by at most 2^-23.0 of the result.
float tanh_series(float x) {
    float sum = 1.51958037e-02;
    sum = fma(sum, x, -5.19482531e-02);
    sum = fma(sum, x, 1.33081838e-01);
    sum = fma(sum, x, -3.33323419e-01);
    return sum;
}
#else
// Off by at most 2^-27.7 of the result.
float tanh_series(float x) {
    float sum = -5.69229620e-03;
    sum = fma(sum, x, 2.06281673e-02);
    sum = fma(sum, x, -5.37365153e-02);
    sum = fma(sum, x, 1.33314058e-01);
    sum = fma(sum, x, -3.33332807e-01);
    return sum;
}
#endif

// ln(1 + x) = x + x^2 P(x)
// on [0, 1].
#if NARROW_RESULT
// Off by at most 2^-22.1 of the result.
float log1p_series(float x) {
    float sum = -8.77822004e-03;
    sum = fma(sum, x, 4.49839495e-02);
    sum = fma(sum, x, -1.09019004e-01);
    sum = fma(sum, x, 1.78469241e-01);
    sum = fma(sum, x, -2.45367587e-01);
    sum = fma(sum, x, 3.32840443e-01);
    sum = fma(sum, x, -4.99981791e-01);
    return sum;
}
#else
// Off by at most 2^-30.1 of the result.
float log1p_series(float x) {
    float sum = 2.08454439e-03;
    sum = fma(sum, x, -1.36916712e-02);
    sum = fma(sum, x, 4.21148241e-02);
    sum = fma(sum, x, -8.32389519e-02);
    sum = fma(sum, x, 1.24795295e-01);
    sum = fma(sum, x, -1.61351711e-01);
    sum = fma(sum, x, 1.98996231e-01);
    sum = fma(sum, x, -2.49888644e-01);
    sum = fma(sum, x, 3.33327144e-01);
    sum = fma(sum, x, -4.99999881e-01);
    return sum;
}
#endif

// sin r = r + r^3 P(r^2)
// on [0, 1.572].
#if NARROW_RESULT
// Off by at most 2^-19.8 of the result.
float sin_series(float x) {
    float sum = -1.85401397e-04;
    sum = fma(sum, x, 8.31421185e-03);
    sum = fma(sum, x, -1.66658491e-01);
    return sum;
}
#else
// Off by at most 2^-27.3 of the result.
float sin_series(float x) {
    float sum = 2.60606771e-06;
    sum = fma(sum, x, -1.98097710e-04);
    sum = fma(sum, x, 8.33306927e-03);
    sum = fma(sum, x, -1.66666597e-01);
    return sum;
}
#endif

// 1 + x + e^x = d + d P(d), d = x - SILU_MINIMUM
// on [-0.25, 0.25].
#if NARROW_RESULT
// Off by at most 2^-20.1 of the result.
float silu_minimum_series(float x) {
    float sum = 1.16309831e-02;
    sum = fma(sum, x, 4.65556495e-02);
    sum = fma(sum, x, 1.39231890e-01);
    sum = fma(sum, x, 2.78463423e-01);
    return sum;
}
#else
// Off by at most 2^-25.4 of the result.
float silu_minimum_series(float x) {
    float sum = 2.33036489e-03;
    sum = fma(sum, x, 1.16311871e-02);
    sum = fma(sum, x, 4.64101397e-02);
    sum = fma(sum, x, 1.39231890e-01);
    sum = fma(sum, x, 2.78464556e-01);
    return sum;
}
#endif

// M(t) = MILLS_SHIFT e^(v P(v - 1/4)) / 2 (t + MILLS_SHIFT), v = t / (t + MILLS_SCALE)
// on [0, 15].
// Off by at most 2^-27.7 of the result.
float mills_exponent(float x) {
    float sum = 5.19511890e+00;
    sum = fma(sum, x, -1.61550579e+01);
    sum = fma(sum, x, 2.26839218e+01);
    sum = fma(sum, x, -2.00527248e+01);
    sum = fma(sum, x, 1.36488781e+01);
    sum = fma(sum, x, -8.71077919e+00);
    sum = fma(sum, x, 6.18953848e+00);
    sum = fma(sum, x, -4.61065006e+00);
    sum = fma(sum, x, 3.09736371e+00);
    sum = fma(sum, x, -2.35427594e+00);
    sum = fma(sum, x, 2.38309312e+00);
    sum = fma(sum, x, -1.90432262e+00);
    sum = fma(sum, x, 6.17888033e-01);
    return sum;
}

// M(t) = w P(w), w = 1 / (t + MILLS_SCALE)
// on [0, 15].
// Off by at most 2^-20.7 of the result.
float mills_ratio(float x) {
    float sum = 1.67813751e+02;
    sum = fma(sum, x, -1.55615311e+02);
    sum = fma(sum, x, 5.90819883e+00);
    sum = fma(sum, x, 1.92194405e+01);
    sum = fma(sum, x, 5.61612177e+00);
    sum = fma(sum, x, 3.34352469e+00);
    sum = fma(sum, x, 1.18968487e+00);
    sum = fma(sum, x, 3.99073064e-01);
    return sum;
}

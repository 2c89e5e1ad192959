// sin x for every f32. Both reductions give r in [-pi/2, pi/2] with sin r = sin x.

// Up to here n has 10 bits, and its products with the first three parts of PI are exact.
const float SINE_NEAR_LIMIT = 3200.0;

float flip_sign(float x, uint sign_bit) { return uintBitsToFloat(floatBitsToUint(x) ^ sign_bit); }

float reduce_near(float x) {
    precise float shifted = fma(x, INVERSE_PI, ROUNDER);
    precise float n = shifted - ROUNDER;
    precise float r = fma(n, -PI.w, fma(n, -PI.z, fma(n, -PI.y, fma(n, -PI.x, x))));
    return flip_sign(r, floatBitsToUint(shifted) << 31);
}

// The upper word of `high` and `low` joined and shifted left by 0 to 31.
uint shift_pair(uint high, uint low, uint shift) {
    return (high << shift) | ((low >> 1) >> (31u - shift));
}

// The 32 bits of 1 / pi from `start`, where bit 31 is the units.
uint inverse_pi_bits(uint start) {
    const uint word = start / 32u;
    return shift_pair(INVERSE_PI_WORDS[word], INVERSE_PI_WORDS[word + 1u], start % 32u);
}

// Payne and Hanek, "Radian Reduction for Trigonometric Functions": of 1 / pi, only the bits that
// reach x / pi modulo 2 are multiplied, in integers.
float reduce_far(float x) {
    const uint bits = floatBitsToUint(x);
    const uint significand = (bits & 0x7fffffu) | 0x800000u;
    const uint start = ((bits >> 23) & 0xffu) - 150u + 31u;

    // x / pi modulo 2, with 63 bits of fraction. No f32 leaves more than 30 of them zero.
    uint high, low, from_below, carry, unused;
    umulExtended(significand, inverse_pi_bits(start + 64u), from_below, unused);
    umulExtended(significand, inverse_pi_bits(start + 32u), high, low);
    low = uaddCarry(low, from_below, carry);
    high += significand * inverse_pi_bits(start) + carry;

    // sin(pi (1 + f)) = -sin(pi f), and sin(pi (1 - f)) = sin(pi f).
    const uint sign_bit = (bits ^ high) & 0x80000000u;
    const uint mirror = uint(int(high << 1) >> 31);
    high = shift_pair(high, low, 1u) ^ mirror;
    low = (low << 1) ^ mirror;

    const int zeros = 31 - findMSB(high | 1u);
    uint radians;
    umulExtended(shift_pair(high, low, uint(zeros)), PI_TIMES_2_30, radians, unused);
    return flip_sign(float(radians) * power_of_two(-30 - zeros), sign_bit);
}

float accurate_sin(float x) {
    float r = reduce_near(x);
    if (abs(x) > SINE_NEAR_LIMIT) r = isinf(x) ? uintBitsToFloat(0x7fc00000u) : reduce_far(x);
    const float square = r * r;
    return fma(r, square * sin_series(square), r);
}

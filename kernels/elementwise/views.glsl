// Index arithmetic for 4-D views, with no division. Dimension 0 is the innermost.

// `reciprocal` is 2^(31 + ceil(log2 value)) / value, rounded up.
struct Divisor {
    uint value;
    uint reciprocal;
};

// In elements.
struct View {
    uint offset;
    uint strides[4];
};

// A ratio of two extents, with 64 bits of fraction, rounded up.
struct Ratio {
    uint whole;
    uint fraction_high;
    uint fraction_low;
};

// Exact below 2^31: Granlund and Montgomery, "Division by Invariant Integers using Multiplication".
uint divide(uint i, Divisor divisor) {
    uint high, low;
    umulExtended(2u * i, divisor.reciprocal, high, low);
    return high >> (findMSB(divisor.value - 1u) + 1);
}

// floor(i ratio). Exact, since the excess is under 2^-32 and a true fraction is further from one.
uint multiply(uint i, Ratio ratio) {
    uint high, low, from_below, unused, carry;
    umulExtended(i, ratio.fraction_low, from_below, unused);
    umulExtended(i, ratio.fraction_high, high, low);
    uaddCarry(low, from_below, carry);
    return i * ratio.whole + high + carry;
}

uvec4 coordinates_of(uint i, Divisor extents[3]) {
    const uint row = divide(i, extents[0]);
    const uint plane = divide(row, extents[1]);
    const uint volume = divide(plane, extents[2]);
    return uvec4(i - row * extents[0].value, row - plane * extents[1].value,
                 plane - volume * extents[2].value, volume);
}

uint place_in(View view, uvec4 at) {
    return view.offset + at.w * view.strides[3] + at.z * view.strides[2] + at.y * view.strides[1] +
           at.x * view.strides[0];
}

#version 450

// The softmax that anyone would write, with one fault planted in it, or with none.
layout(local_size_x_id = 0) in;
layout(constant_id = 0) const uint BLOCK_SIZE = 64;
layout(constant_id = 1) const uint FAULT = 0;

const uint NO_MAXIMUM = 1, MAXIMUM_LOSES_A_LANE = 2, MAXIMUM_LOSES_THE_END = 3,
           MAXIMUM_STARTS_AT_ZERO = 4, SUM_LOSES_THE_END = 5, ONLINE_FROM_MINUS_INF = 6,
           MASKED_ROW_IS_ZERO = 7, TAIL_CUT_OFF = 8, SLIGHT_BIAS = 9, MAXIMUM_CAPPED = 10,
           MAXIMUM_STARTS_TOO_HIGH = 11, MAXIMUM_LOSES_A_FAR_LANE = 12,
           MAXIMUM_LOSES_A_CHUNK_START = 13, MASKED_ROW_SWALLOWS_A_NAN = 14, TENTH_OF_A_PERCENT = 15;

layout(push_constant) uniform Arguments { uint cols; };
layout(binding = 0) readonly buffer X { float x[]; };
layout(binding = 1) writeonly buffer Y { float y[]; };

shared float partial[BLOCK_SIZE];

float reduce(float value, bool maximum) {
    barrier();
    partial[gl_LocalInvocationID.x] = value;
    barrier();
    value = partial[0];
    for (uint lane = 1; lane < BLOCK_SIZE; ++lane) {
        value = maximum ? max(value, partial[lane]) : value + partial[lane];
    }
    return value;
}

void main() {
    const uint lane = gl_LocalInvocationID.x;
    const uint start = gl_WorkGroupID.x * cols;
    const float minus_inf = uintBitsToFloat(0xff800000u);

    float peak = FAULT == MAXIMUM_STARTS_AT_ZERO ? 0.0 : minus_inf;
    if (FAULT == MAXIMUM_STARTS_TOO_HIGH) peak = -65504.0;
    for (uint c = lane; c < cols - uint(FAULT == MAXIMUM_LOSES_THE_END); c += BLOCK_SIZE) {
        if (FAULT == MAXIMUM_LOSES_A_FAR_LANE && c % 256 == 201) continue;
        if (FAULT == MAXIMUM_LOSES_A_CHUNK_START && c == (cols - 1) / 128 * 128) continue;
        peak = max(peak, x[start + c]);
    }
    peak = reduce(FAULT == MAXIMUM_LOSES_A_LANE && lane == 37 ? minus_inf : peak, true);
    if (FAULT == NO_MAXIMUM) peak = 0.0;
    if (FAULT == MAXIMUM_CAPPED) peak = min(peak, 1000.0);

    float sum = 0.0;
    for (uint c = lane; c < cols - uint(FAULT == SUM_LOSES_THE_END); c += BLOCK_SIZE) {
        sum += exp(x[start + c] - peak);
    }
    // What an online softmax makes of a first chunk that is all -inf.
    if (FAULT == ONLINE_FROM_MINUS_INF && isinf(x[start])) sum = uintBitsToFloat(0x7fc00000u);
    sum = reduce(sum, false);
    float nans = 0.0;
    for (uint c = lane; c < cols; c += BLOCK_SIZE) nans += float(isnan(x[start + c]));
    nans = reduce(nans, false);

    for (uint c = lane; c < cols; c += BLOCK_SIZE) {
        float result = exp(x[start + c] - peak) / sum;
        if (FAULT == MASKED_ROW_IS_ZERO && isinf(peak)) result = 0.0;
        if (FAULT == TAIL_CUT_OFF && x[start + c] - peak < -50.0) result = 0.0;
        if (FAULT == MASKED_ROW_SWALLOWS_A_NAN && nans > 0.0 && isinf(x[start + c])) result = 0.0;
        if (FAULT == TENTH_OF_A_PERCENT) result *= 1.001;
        y[start + c] = FAULT == SLIGHT_BIAS ? result * 1.0001 : result;
    }
}

// The push constants of every kernel, as configs/_softmax_kernels.yaml fills them. It is valid
// HLSL too.
PUSH_CONSTANTS {
    uint rows;
    uint cols;
    uint slots;   // Steps of four values that each thread of a team takes along a row.
    uint chunks;  // Workgroups that share a row.

    // The operation's scale is prescale * scale. The first is its sign times a power of two, and is
    // applied on loading. The second lies in [1, 2^97), so that a difference of two logits
    // overflows or underflows only where that does no harm.
    float prescale;
    float scale;
    float scale_log2e;
    float ln2_high;  // ln(2) / scale, to 13 bits.
    float ln2_low;   // ln(2) - ln2_high * scale.

#ifdef AXIS
    uint inner;
    float gain;
    uint inf_as_zero;
#endif

#ifdef MASKED
    uint head_rows;
    uint heads;
    uint mask_heads;
    uint mask_batch;
    uint pow2_heads;        // The largest power of two that isn't above `heads`.
    float slope_step_high;  // max_bias / (2 * pow2_heads), to 11 bits.
    float slope_step_low;
    float inverse_scale_high;  // 1 / scale.
    float inverse_scale_low;
#endif
} PUSH_CONSTANTS_NAME;

// A scale of 1 saves two multiplications for each element.
#if UNIT_SCALE
#define PRESCALE 1.0
#define SCALE 1.0
#define SCALE_LOG2E 1.44269504
#define LN2_HIGH 0.693115234375
#define LN2_LOW 3.19461849e-5
#else
#define PRESCALE p.prescale
#define SCALE p.scale
#define SCALE_LOG2E p.scale_log2e
#define LN2_HIGH p.ln2_high
#define LN2_LOW p.ln2_low
#endif

#ifdef AXIS
#define STRIDE p.inner
#define GAIN p.gain
#define EMPTY_ROW (p.inf_as_zero != 0 ? 0.0 : NAN)
#else
#define STRIDE 1u
#define GAIN 1.0
#define EMPTY_ROW NAN
#endif

#ifndef LOG
#define LOG 0
#endif

// An f64 result gets its last operation in f64, since it has no excuse to flush at 2^-126.
#ifndef DOUBLE_RESULT
#define DOUBLE_RESULT 0
#endif
#if DOUBLE_RESULT
#define Result double
#define Result4 dvec4
#else
#define Result float
#define Result4 vec4
#endif

// Arithmetic that keeps its rounding errors (Dekker, "A floating-point technique for extending the
// available precision"). None of it needs `fma` to be fused. It is valid HLSL too.

// What rounding took from `sum`, which is a + b.
float sum_error(float a, float b, float sum) {
    precise float b_part = sum - a;
    precise float error = (a - (sum - b_part)) + (b - b_part);
    return error;
}

float upper_half(float a) { return uintBitsToFloat(floatBitsToUint(a) & 0xfffff000u); }

// What rounding took from `product`, which is a * b.
float product_error(float a, float b, float product) {
    precise float a_high = upper_half(a), a_low = a - a_high;
    precise float b_high = upper_half(b), b_low = b - b_high;
    precise float error =
        (a_high * b_high - product) + a_high * b_low + a_low * b_high + a_low * b_low;
    return error;
}

// A sum is x + y, where y gathers the errors of x. For a logarithm, z counts the row's maxima.
#if LOG
#define Sum vec3
#define EMPTY_SUM vec3(0, 0, 0)
#else
#define Sum vec2
#define EMPTY_SUM vec2(0, 0)
#endif

// Commutative to the last bit, so that all lanes of a butterfly end with one value. Sums
// whose x lie on one coarse grid add up with no new error.
Sum merge(Sum a, Sum b, bool on_grid) {
    precise Sum total = a + b;
    if (!on_grid) total.y += sum_error(a.x, b.x, total.x);
    return total;
}

Sum merge(Sum a, Sum b) { return merge(a, b, false); }

void add_term(inout Sum sum, float term) {
    precise float total = sum.x + term;
    sum.y += sum_error(sum.x, term, total);
    sum.x = total;
}

void add_terms(inout Sum sum, vec4 terms) {
    precise float pairwise = (terms.x + terms.y) + (terms.z + terms.w);
    add_term(sum, pairwise);
}

// Keeps the errors small in a long loop, where they would have errors of their own.
void fold_errors(inout Sum sum) {
    const float errors = isnan(sum.y) ? 0.0 : sum.y;
    sum.y = 0.0;
    add_term(sum, errors);
}

// Vulkan's own division may be 2.5 ULP off; one Newton step mends that.
float divide(vec2 numerator, vec2 denominator) {
    const float inverse = 1.0 / (denominator.x + denominator.y);
    precise float guess = (numerator.x + numerator.y) * inverse;
    precise float residual = fma(-guess, denominator.x, numerator.x) +
                             fma(-guess, denominator.y, numerator.y);
    return fma(residual, inverse, guess);
}

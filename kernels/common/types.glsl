// Element types, by the names that `$(dtype)` gives: float, float16_t, uint16_t (bf16), double,
// int8_t and uint8_t. All arithmetic is f32. Each type T has
//   ELEMENT(T), QUAD(T)        how one element and four lie in memory
//   WIDEN(T), WIDEN4(T)        from those to float and vec4
//   NARROW(T), NARROW4(T)      back, to the nearest value with ties to even
// NATIVE_F16 uses the device's own f16 conversions, and needs
// `float_controls: [rte16, denorm_preserve16]`: without those a device may truncate, and flush
// subnormals. Otherwise f16 is converted with integers.
#ifndef COMMON_TYPES_GLSL
#define COMMON_TYPES_GLSL

// A type that goes unused asks nothing of the device.
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require

#define JOIN_EXPANDED(a, b) a##b
#define JOIN(a, b) JOIN_EXPANDED(a, b)

#define BYTES(type) JOIN(BYTES_, type)
#define ELEMENT(type) JOIN(ELEMENT_, type)
#define QUAD(type) JOIN(QUAD_, type)
#define WIDEN(type, element) JOIN(WIDEN_, type)(element)
#define WIDEN4(type, quad) JOIN(WIDEN4_, type)(quad)
#define NARROW(type, value) JOIN(NARROW_, type)(value)
#define NARROW4(type, values) JOIN(NARROW4_, type)(values)

#define BYTES_float 4
#define ELEMENT_float float
#define QUAD_float vec4
#define WIDEN_float(element) (element)
#define WIDEN4_float(quad) (quad)
#define NARROW_float(value) (value)
#define NARROW4_float(values) (values)

#define BYTES_double 8
#define ELEMENT_double double
#define QUAD_double dvec4
#define WIDEN_double(element) float(element)
#define WIDEN4_double(quad) vec4(quad)
#define NARROW_double(value) double(value)
#define NARROW4_double(values) dvec4(values)

#define BYTES_float16_t 2
#define QUAD_float16_t uvec2
#if defined(NATIVE_F16) && NATIVE_F16
#define ELEMENT_float16_t float16_t
#define WIDEN_float16_t(element) float(element)
#define WIDEN4_float16_t(quad) vec4(unpackFloat2x16((quad).x), unpackFloat2x16((quad).y))
#define NARROW_float16_t(value) float16_t(value)
#define NARROW4_float16_t(values) \
    uvec2(packFloat2x16(f16vec2((values).xy)), packFloat2x16(f16vec2((values).zw)))
#else
#define ELEMENT_float16_t uint16_t
#define WIDEN_float16_t(element) widen_f16(uvec4(uint(element))).x
#define WIDEN4_float16_t(quad) widen_f16((quad).xxyy >> uvec4(0, 16, 0, 16))
#define NARROW_float16_t(value) uint16_t(narrow_f16(vec4(value)).x)
#define NARROW4_float16_t(values) join_halves(narrow_f16(values))

// Takes an f16's exponent to an f32's. Infinity and NaN need it twice.
const uint F16_REBIAS = (127u - 15u) << 23;

// Each f16 is in the lower half of a word.
vec4 widen_f16(uvec4 bits) {
    const uvec4 size = bits & 0x7fffu;
    const uvec4 special = uvec4(greaterThanEqual(size, uvec4(0x7c00)));
    const uvec4 normal = (size << 13) + (1u + special) * F16_REBIAS;
    const uvec4 subnormal = floatBitsToUint(vec4(size) * (1.0 / 16777216.0));
    const uvec4 sign = (bits & 0x8000u) << 16;
    return uintBitsToFloat(sign | mix(normal, subnormal, lessThan(size, uvec4(0x400))));
}

uvec4 narrow_f16(vec4 values) {
    const uvec4 bits = floatBitsToUint(values), size = bits & 0x7fffffffu;
    const uvec4 least_normal = uvec4(F16_REBIAS + (1u << 23));
    const uvec4 normal = min((size - F16_REBIAS + 0xfffu + ((size >> 13) & 1u)) >> 13, 0x7c00u);
    const uvec4 subnormal = uvec4(roundEven(uintBitsToFloat(min(size, least_normal)) * 16777216.0));
    const uvec4 number = mix(normal, subnormal, lessThan(size, least_normal));
    return (bits >> 16 & 0x8000u) | mix(number, uvec4(0x7e00), greaterThan(size, uvec4(0x7f800000)));
}

uvec2 join_halves(uvec4 halves) { return halves.xz | halves.yw << 16; }
#endif

#define BYTES_uint16_t 2
#define ELEMENT_uint16_t uint16_t
#define QUAD_uint16_t uvec2
#define WIDEN_uint16_t(element) uintBitsToFloat(uint(element) << 16)
#define WIDEN4_uint16_t(quad) widen_bf16(quad)
#define NARROW_uint16_t(value) uint16_t(round_to_bf16(value) >> 16)
#define NARROW4_uint16_t(values) narrow_bf16(values)

vec4 widen_bf16(uvec2 quad) {
    return uintBitsToFloat(
        uvec4(quad.x << 16, quad.x & 0xffff0000u, quad.y << 16, quad.y & 0xffff0000u));
}

// The result is in the upper half. A NaN is left out, as the carry could turn it into a zero.
uint round_to_bf16(float value) {
    const uint bits = floatBitsToUint(value);
    return isnan(value) ? 0x7fc00000u : bits + 0x7fffu + ((bits >> 16) & 1u);
}

uvec2 narrow_bf16(vec4 values) {
    const uvec2 even = uvec2(round_to_bf16(values.x), round_to_bf16(values.z));
    const uvec2 odd = uvec2(round_to_bf16(values.y), round_to_bf16(values.w));
    return (even >> 16) | (odd & 0xffff0000u);
}

// Integers saturate, and NaN gives 0.
ivec4 round_to_range(vec4 values, float lowest, float highest) {
    return ivec4(roundEven(clamp(mix(values, vec4(0), isnan(values)), lowest, highest)));
}

uint join_bytes(ivec4 values) {
    const uvec4 bytes = (uvec4(values) & 0xffu) << uvec4(0, 8, 16, 24);
    return bytes.x | bytes.y | bytes.z | bytes.w;
}

#define BYTES_int8_t 1
#define ELEMENT_int8_t int8_t
#define QUAD_int8_t uint
#define WIDEN_int8_t(element) float(int(element))
#define WIDEN4_int8_t(quad) vec4((ivec4(quad) << ivec4(24, 16, 8, 0)) >> 24)
#define NARROW_int8_t(value) int8_t(round_to_range(vec4(value), -128.0, 127.0).x)
#define NARROW4_int8_t(values) join_bytes(round_to_range(values, -128.0, 127.0))

#define BYTES_uint8_t 1
#define ELEMENT_uint8_t uint8_t
#define QUAD_uint8_t uint
#define WIDEN_uint8_t(element) float(uint(element))
#define WIDEN4_uint8_t(quad) vec4((uvec4(quad) >> uvec4(0, 8, 16, 24)) & 0xffu)
#define NARROW_uint8_t(value) uint8_t(uint(round_to_range(vec4(value), 0.0, 255.0).x))
#define NARROW4_uint8_t(values) join_bytes(round_to_range(values, 0.0, 255.0))

#endif

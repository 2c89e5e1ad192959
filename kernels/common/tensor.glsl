// Typed access to a bound tensor, one, four or eight elements at a time. Each index counts in
// units of its own width: x_load4(i) reads elements 4i to 4i + 3.
//
//   INPUT_TENSOR(x, IN_TYPE, 0)     float x_load(i), vec4 x_load4(i), mat2x4 x_load8(i)
//   OUTPUT_TENSOR(y, OUT_TYPE, 1)   y_store(i, float), y_store4(i, vec4), y_store8(i, mat2x4)
//
// Sixteen bytes, the widest access of a GPU, are four elements of f32 or eight of a 16-bit type.
// Eight come as two vec4 columns.
#ifndef COMMON_TENSOR_GLSL
#define COMMON_TENSOR_GLSL

#include "types.glsl"

// How eight elements lie in memory, by the size of one.
#define OCTET(type) JOIN(OCTET_, BYTES(type))
#define OCTET_1 uvec2
#define OCTET_2 uvec4
#define OCTET_4 mat2x4
#define OCTET_8 dmat2x4

#define LOW_QUAD(type, octet) JOIN(LOW_QUAD_, BYTES(type))(octet)
#define LOW_QUAD_1(octet) octet.x
#define LOW_QUAD_2(octet) octet.xy
#define LOW_QUAD_4(octet) octet[0]
#define LOW_QUAD_8(octet) octet[0]

#define HIGH_QUAD(type, octet) JOIN(HIGH_QUAD_, BYTES(type))(octet)
#define HIGH_QUAD_1(octet) octet.y
#define HIGH_QUAD_2(octet) octet.zw
#define HIGH_QUAD_4(octet) octet[1]
#define HIGH_QUAD_8(octet) octet[1]

#define TENSOR_VIEWS(access, name, type, slot)                                                  \
    layout(binding = slot, std430) access buffer name##_1 { ELEMENT(type) name##_elements[]; }; \
    layout(binding = slot, std430) access buffer name##_4 { QUAD(type) name##_quads[]; };       \
    layout(binding = slot, std430) access buffer name##_8 { OCTET(type) name##_octets[]; };

#define INPUT_TENSOR(name, type, slot)                                                            \
    TENSOR_VIEWS(readonly, name, type, slot)                                                      \
    float name##_load(uint i) { return WIDEN(type, name##_elements[i]); }                         \
    vec4 name##_load4(uint i) {                                                                   \
        const QUAD(type) quad = name##_quads[i];                                                  \
        return WIDEN4(type, quad);                                                                \
    }                                                                                             \
    mat2x4 name##_load8(uint i) {                                                                 \
        const OCTET(type) octet = name##_octets[i];                                               \
        return mat2x4(WIDEN4(type, LOW_QUAD(type, octet)), WIDEN4(type, HIGH_QUAD(type, octet))); \
    }

#define OUTPUT_TENSOR(name, type, slot)                                                     \
    TENSOR_VIEWS(writeonly, name, type, slot)                                               \
    void name##_store(uint i, float value) { name##_elements[i] = NARROW(type, value); }    \
    void name##_store4(uint i, vec4 values) { name##_quads[i] = NARROW4(type, values); }    \
    void name##_store8(uint i, mat2x4 values) {                                             \
        name##_octets[i] = OCTET(type)(NARROW4(type, values[0]), NARROW4(type, values[1])); \
    }

#endif

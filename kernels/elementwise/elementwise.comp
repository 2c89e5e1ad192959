#version 450
// y = OP(x), over any 4-D views. The elements, in row-major order, are cut into packets of WIDTH.
// An invocation loads all its packets before it computes, so that their latencies overlap.
//
// With GRADIENT, OP takes a gradient: from a tensor that lies as x does, or 1 if GRADIENT is 0.
// With RESAMPLE, each coordinate is multiplied by a ratio to find the element of x.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require

#include "../common/grid.glsl"
#include "../common/tensor.glsl"
#include "functions.glsl"
#include "views.glsl"

layout(local_size_x_id = 0) in;
layout(constant_id = 0) const uint BLOCK_SIZE = 256;
layout(constant_id = 1) const uint WIDTH = 4;  // 1, 4 or 8.
layout(constant_id = 2) const uint PACKETS = 1;
layout(constant_id = 3) const uint TILE_ROWS = 1;
// Flat: row-major with no gaps. Aligned: each packet is one vector in the buffer.
layout(constant_id = 4) const bool X_FLAT = true;
layout(constant_id = 5) const bool X_ALIGNED = true;
layout(constant_id = 6) const bool Y_FLAT = true;
layout(constant_id = 7) const bool Y_ALIGNED = true;

const uint TILE_PACKETS = 4;

layout(push_constant, std430) uniform Arguments {
#ifdef RESAMPLE
    Ratio ratios[4];
#else
    vec4 parameters;
#endif
    uint n;
    uint head;  // Elements ahead of the first packet, which put that on a cache line of y.
    Divisor extents[3];
    View x_view;
    View y_view;
};

INPUT_TENSOR(x, IN_TYPE, 0)
OUTPUT_TENSOR(y, OUT_TYPE, 1)
#ifdef GRADIENT
INPUT_TENSOR(grad, IN_TYPE, 2)
#endif

float apply(float x, float gradient) {
#if defined(RESAMPLE)
    return x;
#elif defined(GRADIENT)
    return select(isnan(x), x, OP(x, gradient));
#else
    return select(isnan(x), x, OP(x, parameters));
#endif
}

uint x_place_at(uvec4 at) {
#ifdef RESAMPLE
    [[unroll]] for (int d = 0; d < 4; ++d) at[d] = multiply(at[d], ratios[d]);
#endif
    return place_in(x_view, at);
}

uint x_place(uint i) { return X_FLAT ? x_view.offset + i : x_place_at(coordinates_of(i, extents)); }

uint y_place(uint i) {
    return Y_FLAT ? y_view.offset + i : place_in(y_view, coordinates_of(i, extents));
}

// Where the elements of the packet that starts at `first` lie. Most packets stay in one row, and
// so need their coordinates only once.
void locate(uint first, out uint in_x[8], out uint in_y[8]) {
    const uvec4 at = coordinates_of(first, extents);
    [[unroll]] for (uint k = 0; k < WIDTH; ++k) {
        const uvec4 next = at + uvec4(k, 0, 0, 0);
        in_x[k] = X_FLAT ? x_place(first) + k : x_place_at(next);
        in_y[k] = Y_FLAT ? y_place(first) + k : place_in(y_view, next);
    }
    if ((X_FLAT || X_ALIGNED) && (Y_FLAT || Y_ALIGNED)) return;
    [[dont_flatten]] if (at.x + WIDTH > extents[0].value) {
        [[unroll]] for (uint k = 1; k < WIDTH; ++k) {
            in_x[k] = x_place(first + k);
            in_y[k] = y_place(first + k);
        }
    }
}

// Deals each band of TILE_ROWS rows out in narrow tiles. A workgroup then uses whole cache lines of
// both tensors even where x is transposed.
uint in_tile_order(uint packet) {
    if (TILE_ROWS == 1) return packet;
    const uint per_row = extents[0].value / WIDTH;
    const uint band = divide(packet * WIDTH, extents[0]) / TILE_ROWS * TILE_ROWS * per_row;
    const uint strip = (packet - band) / TILE_PACKETS;
    return band + strip % TILE_ROWS * per_row + strip / TILE_ROWS * TILE_PACKETS +
           packet % TILE_PACKETS;
}

#define LOAD_PACKET(tensor, places, packet)                                      \
    if (X_ALIGNED && WIDTH == 8) {                                               \
        packet = tensor##_load8(places[0] / 8);                                  \
    } else if (X_ALIGNED && WIDTH == 4) {                                        \
        packet[0] = tensor##_load4(places[0] / 4);                               \
    } else {                                                                     \
        [[unroll]] for (uint k = 0; k < WIDTH; ++k)                              \
            packet[k / 4][k % 4] = tensor##_load(places[k]);                     \
    }

void store_packet(uint places[8], mat2x4 packet) {
    if (Y_ALIGNED && WIDTH == 8) {
        y_store8(places[0] / 8, packet);
    } else if (Y_ALIGNED && WIDTH == 4) {
        y_store4(places[0] / 4, packet[0]);
    } else {
        [[unroll]] for (uint k = 0; k < WIDTH; ++k) y_store(places[k], packet[k / 4][k % 4]);
    }
}

void process_packets(uint first, uint count) {
    mat2x4 values[PACKETS], gradients[PACKETS];
    uint in_x[8], in_y[PACKETS][8];
    [[unroll]] for (uint j = 0; j < PACKETS; ++j) {
        // One past the end reads the last again: a branch here would make the loads wait in turn.
        const uint packet = in_tile_order(min(first + j * BLOCK_SIZE, count - 1));
        locate(head + packet * WIDTH, in_x, in_y[j]);
        LOAD_PACKET(x, in_x, values[j])
        gradients[j] = mat2x4(vec4(1), vec4(1));
#if GRADIENT
        LOAD_PACKET(grad, in_x, gradients[j])
#endif
    }
    [[unroll]] for (uint j = 0; j < PACKETS; ++j) {
        [[unroll]] for (uint k = 0; k < WIDTH; ++k)
            values[j][k / 4][k % 4] = apply(values[j][k / 4][k % 4], gradients[j][k / 4][k % 4]);
        if (first + j * BLOCK_SIZE < count) store_packet(in_y[j], values[j]);
    }
}

void process_element(uint i) {
    float gradient = 1.0;
#if GRADIENT
    gradient = grad_load(x_place(i));
#endif
    y_store(y_place(i), apply(x_load(x_place(i)), gradient));
}

void main() {
    const uint group = folded_group_index();
    const uint count = (n - head) / WIDTH;
    const uint first = group * BLOCK_SIZE * PACKETS + gl_LocalInvocationIndex;
    if (first < count) process_packets(first, count);

    // What lies outside the packets has a workgroup of its own, so as not to wait for them.
    if (group != (count + BLOCK_SIZE * PACKETS - 1) / (BLOCK_SIZE * PACKETS)) return;
    for (uint k = gl_LocalInvocationIndex; k < n - count * WIDTH; k += BLOCK_SIZE)
        process_element(k < head ? k : count * WIDTH + k);
}

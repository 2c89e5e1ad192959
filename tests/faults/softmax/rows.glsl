// A plain softmax with one workgroup to a row. A shader plants its fault by defining one of these
// macros before it includes this file.
#ifndef BLOCK
#define BLOCK 64
#endif
#ifndef FIRST_MAXIMUM
#define FIRST_MAXIMUM MINUS_INFINITY
#endif
#ifndef IN_MAXIMUM
#define IN_MAXIMUM(column) true
#endif
#ifndef IN_SUM
#define IN_SUM(column) true
#endif
#ifndef FIRST_SPAN
#define FIRST_SPAN (1u << findMSB(max(BLOCK - 1, 1)))
#endif
#ifndef WEIGHT
#define WEIGHT(distance) exp(distance)
#endif
#ifndef RESULT
#define RESULT(distance, total) (WEIGHT(distance) / total)
#endif
#ifndef STORED
#define STORED float
#endif

#define MINUS_INFINITY uintBitsToFloat(0xff800000u)

layout(local_size_x = BLOCK) in;
layout(push_constant) uniform Args { uint rows, cols; float scale; };
layout(binding = 0) readonly buffer X { STORED x[]; };
layout(binding = 1) writeonly buffer Y { STORED y[]; };

shared float partial[BLOCK];

float reduce(float value, bool maximum) {
  const uint lane = gl_LocalInvocationIndex;
  barrier();
  partial[lane] = value;
  for (uint span = FIRST_SPAN; span > 0; span /= 2) {
    barrier();
    if (lane < span && lane + span < BLOCK) {
      const float other = partial[lane + span];
      partial[lane] = maximum ? max(partial[lane], other) : partial[lane] + other;
    }
  }
  barrier();
  return partial[0];
}

float logit(uint row, uint column) { return float(x[row * cols + column]) * scale; }

void softmax(uint row) {
  float top = FIRST_MAXIMUM;
  for (uint c = gl_LocalInvocationIndex; c < cols; c += BLOCK) {
    top = IN_MAXIMUM(c) ? max(top, logit(row, c)) : top;
  }
  top = reduce(top, true);
  float total = 0;
  for (uint c = gl_LocalInvocationIndex; c < cols; c += BLOCK) {
    total += IN_SUM(c) ? WEIGHT(logit(row, c) - top) : 0;
  }
  total = reduce(total, false);
  for (uint c = gl_LocalInvocationIndex; c < cols; c += BLOCK) {
    y[row * cols + c] = STORED(RESULT((logit(row, c) - top), total));
  }
}

#ifndef OWN_MAIN
void main() { softmax(gl_WorkGroupID.x); }
#endif

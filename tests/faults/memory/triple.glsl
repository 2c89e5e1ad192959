// One invocation for each element of y = 3 * x. The shader that includes this defines `visit`.
#ifndef STORED
#define STORED float
#endif
#ifndef INPUT_ACCESS
#define INPUT_ACCESS readonly
#endif

layout(local_size_x = 64) in;
layout(push_constant) uniform Args { uint rows, cols, stride; };
layout(binding = 0) INPUT_ACCESS buffer X { STORED x[]; };
layout(binding = 1) buffer Y { STORED y[]; };
layout(binding = 2) buffer Work { float work[]; };

void visit(uint row, uint column, uint at);

void main() {
  const uint row = gl_GlobalInvocationID.x / cols;
  const uint column = gl_GlobalInvocationID.x % cols;
  if (row < rows) {
    visit(row, column, row * stride + column);
  }
}

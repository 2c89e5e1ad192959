// glslang crashes on a specialization constant in numthreads.
[[vk::constant_id(0)]] const uint WIDTH = 1;
StructuredBuffer<float> x;
RWStructuredBuffer<float> y;

[numthreads(WIDTH, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) { y[id.x] = x[id.x]; }

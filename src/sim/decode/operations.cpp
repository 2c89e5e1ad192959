#include "sim/decode/operations.h"

#include <numbers>
#include <unordered_map>

#include "numerics/formats.h"
#include "numerics/vectorised.h"

namespace vkbench::sim {
namespace {

template <class T, class Function>
auto apply_at(const T* a, const T* b, const T* c, std::size_t i) {
  if constexpr (std::is_invocable_v<Function, T>) {
    return Function()(a[i]);
  } else if constexpr (std::is_invocable_v<Function, T, T>) {
    return Function()(a[i], b[i]);
  } else {
    return Function()(a[i], b[i], c[i]);
  }
}

template <class T, class Function>
using Returned = decltype(apply_at<T, Function>({}, {}, {}, 0));

template <class T, class Function, bool kVectorises>
void kernel(void* out, const void* a, const void* b, const void* c, std::size_t count) {
  using Out = std::conditional_t<std::is_same_v<Returned<T, Function>, bool>, std::uint32_t,
                                 Returned<T, Function>>;
  const auto lane = [=](std::size_t i) {
    static_cast<Out*>(out)[i] = apply_at<T, Function>(
        static_cast<const T*>(a), static_cast<const T*>(b), static_cast<const T*>(c), i);
  };
  if constexpr (kVectorises) {
    for_lanes(count, lane);
  } else {
#pragma GCC unroll 1
    for (std::size_t i = 0; i < count; ++i) {
      lane(i);
    }
  }
}

// Each instruction set's copy of a loop costs time to compile, so only the common ones get any.
constexpr bool kCommon = true;

template <class Narrow, class Wide, bool kVectorises, class Function>
std::pair<const std::uint32_t, Operation> row(Opcode opcode, Function /*function*/) {
  return {opcode.number,
          {kernel<Narrow, Function, kVectorises>, kernel<Wide, Function, false>,
           std::is_integral_v<Narrow> && std::is_signed_v<Narrow>, std::is_floating_point_v<Narrow>,
           std::is_same_v<Returned<Narrow, Function>, bool>}};
}

template <bool kVectorises = false>
auto on_bits(Opcode opcode, auto function) {
  return row<std::uint32_t, std::uint64_t, kVectorises>(opcode, function);
}
template <bool kVectorises = false>
auto on_signed(Opcode opcode, auto function) {
  return row<std::int32_t, std::int64_t, kVectorises>(opcode, function);
}
template <bool kVectorises = false>
auto on_reals(Opcode opcode, auto function) {
  return row<float, double, kVectorises>(opcode, function);
}

template <class T>
constexpr T kBits = 8 * sizeof(T);
template <class Like, class Narrow, class Wide>
using AsWide = std::conditional_t<sizeof(Like) == 4, Narrow, Wide>;

template <class T>
T negated(T a) {
  return static_cast<T>(0 - static_cast<std::make_unsigned_t<T>>(a));
}

template <class T>
T remainder_of(T a, T b) {
  return b == 0 || b == -1 ? 0 : a % b;
}

template <class Integer, class Real>
Integer to_integer(Real a) {
  using Limits = std::numeric_limits<Integer>;
  const bool fits = a >= static_cast<Real>(Limits::min()) && a < static_cast<Real>(Limits::max());
  return static_cast<Integer>(fits ? a : 0);
}

template <class T>
T highest_bit(T a) {
  return kBits<T> - 1 - static_cast<T>(std::countl_zero(a));
}

template <class T>
T reversed(T a) {
  T result = 0;
  for (T bit = 0; bit < kBits<T>; ++bit) {
    result = result << 1U | (a >> bit & 1U);
  }
  return result;
}

using Table = std::unordered_map<std::uint32_t, Operation>;

// clang-format off
Table integer_operations() {
  using namespace spv;
  return {
    on_bits<kCommon>(Helper::move, [](auto a) { return a; }),
    on_bits(Helper::second, [](auto /*a*/, auto b) { return b; }),
    on_bits(Helper::compare_exchange, [](auto old, auto value, auto wanted) { return old == wanted ? value : old; }),
    on_bits<kCommon>(OpSelect, [](auto a, auto b, auto c) { return a != 0 ? b : c; }),
    on_bits<kCommon>(OpIAdd, [](auto a, auto b) { return a + b; }),
    on_bits<kCommon>(OpISub, [](auto a, auto b) { return a - b; }),
    on_bits<kCommon>(OpIMul, [](auto a, auto b) { return a * b; }),
    on_bits(OpSNegate, [](auto a) { return negated(a); }),
    on_bits(OpUDiv, [](auto a, auto b) { return b == 0 ? 0 : a / b; }),
    on_bits(OpUMod, [](auto a, auto b) { return b == 0 ? 0 : a % b; }),
    on_signed(OpSDiv, [](auto a, auto b) { return b == 0 ? 0 : b == -1 ? negated(a) : a / b; }),
    on_signed(OpSRem, [](auto a, auto b) { return remainder_of(a, b); }),
    on_signed(OpSMod, [](auto a, auto b) { const auto rest = remainder_of(a, b);
                                           return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest; }),
    on_bits(Helper::high_product, []<class T>(T a, T b) { return static_cast<T>(__uint128_t{a} * b >> kBits<T>); }),
    on_signed(Helper::signed_high_product, []<class T>(T a, T b) { return static_cast<T>(__int128_t{a} * b >> kBits<T>); }),
    on_bits<kCommon>(OpShiftLeftLogical, []<class T>(T a, T b) { return a << (b & (kBits<T> - 1)); }),
    on_bits<kCommon>(OpShiftRightLogical, []<class T>(T a, T b) { return a >> (b & (kBits<T> - 1)); }),
    on_signed<kCommon>(OpShiftRightArithmetic, []<class T>(T a, T b) { return a >> (b & (kBits<T> - 1)); }),
    on_bits<kCommon>(OpBitwiseAnd, [](auto a, auto b) { return a & b; }),
    on_bits<kCommon>(OpBitwiseOr, [](auto a, auto b) { return a | b; }),
    on_bits<kCommon>(OpBitwiseXor, [](auto a, auto b) { return a ^ b; }),
    on_bits(OpNot, [](auto a) { return ~a; }),
    on_bits(Helper::low_bits, []<class T>(T a) { return a < kBits<T> ? (T{1} << a) - 1 : ~T{0}; }),
    on_bits(OpBitCount, []<class T>(T a) { return static_cast<T>(std::popcount(a)); }),
    on_bits(OpBitReverse, [](auto a) { return reversed(a); }),
    on_bits(GLSLstd450FindILsb, [](auto a) { return highest_bit(a & negated(a)); }),
    on_bits(GLSLstd450FindUMsb, [](auto a) { return highest_bit(a); }),
    on_signed(GLSLstd450FindSMsb, []<class T>(T a) { return highest_bit<std::make_unsigned_t<T>>(a < 0 ? ~a : a); }),
    on_signed(GLSLstd450SAbs, [](auto a) { return a < 0 ? negated(a) : a; }),
    on_signed(GLSLstd450SSign, []<class T>(T a) { return T{a > 0} - T{a < 0}; }),
    on_bits<kCommon>(GLSLstd450UMin, [](auto a, auto b) { return a < b ? a : b; }),
    on_bits<kCommon>(GLSLstd450UMax, [](auto a, auto b) { return a < b ? b : a; }),
    on_signed(GLSLstd450SMin, [](auto a, auto b) { return a < b ? a : b; }),
    on_signed(GLSLstd450SMax, [](auto a, auto b) { return a < b ? b : a; }),
    on_bits<kCommon>(OpIEqual, [](auto a, auto b) { return a == b; }),
    on_bits(OpINotEqual, [](auto a, auto b) { return a != b; }),
    on_bits<kCommon>(OpULessThan, [](auto a, auto b) { return a < b; }),
    on_bits<kCommon>(OpULessThanEqual, [](auto a, auto b) { return a <= b; }),
    on_signed(OpSLessThan, [](auto a, auto b) { return a < b; }),
    on_signed(OpSLessThanEqual, [](auto a, auto b) { return a <= b; }),
    on_bits(OpLogicalNot, [](auto a) { return a == 0; }),
    on_bits(Helper::zero_extend, [](auto a) { return std::uint64_t{a}; }),
    on_signed(Helper::sign_extend, [](auto a) { return std::int64_t{a}; }),
    on_bits(Helper::truncate, [](auto a) { return static_cast<std::uint32_t>(a); }),
    on_bits(OpConvertUToF, []<class T>(T a) { return static_cast<AsWide<T, float, double>>(a); }),
    on_signed(OpConvertSToF, []<class T>(T a) { return static_cast<AsWide<T, float, double>>(a); }),
    on_bits<kCommon>(Helper::from_f16, [](auto a) { return static_cast<float>(F16::decode(static_cast<std::uint16_t>(a))); }),
    on_bits(Helper::from_bf16, [](auto a) { return static_cast<std::uint32_t>(a << 16U); }),
  };
}

// A minimum or maximum drops a NaN, and `round` takes ties to even, as GPUs do.
Table real_operations() {
  using namespace spv;
  return {
    on_reals<kCommon>(OpFAdd, [](auto a, auto b) { return a + b; }),
    on_reals<kCommon>(OpFSub, [](auto a, auto b) { return a - b; }),
    on_reals<kCommon>(OpFMul, [](auto a, auto b) { return a * b; }),
    on_reals<kCommon>(OpFDiv, [](auto a, auto b) { return a / b; }),
    on_reals(OpFNegate, [](auto a) { return -a; }),
    on_reals(OpFOrdEqual, [](auto a, auto b) { return a == b; }),
    on_reals<kCommon>(OpFOrdLessThan, [](auto a, auto b) { return a < b; }),
    on_reals(OpFOrdLessThanEqual, [](auto a, auto b) { return a <= b; }),
    on_reals(OpFOrdNotEqual, [](auto a, auto b) { return std::islessgreater(a, b); }),
    on_reals(OpIsNan, [](auto a) { return std::isnan(a); }),
    on_reals(OpIsInf, [](auto a) { return std::isinf(a); }),
    on_reals(OpConvertFToU, []<class T>(T a) { return to_integer<AsWide<T, std::uint32_t, std::uint64_t>>(a); }),
    on_reals(OpConvertFToS, []<class T>(T a) { return to_integer<AsWide<T, std::int32_t, std::int64_t>>(a); }),
    on_reals(Helper::resize_float, []<class T>(T a) { return static_cast<AsWide<T, double, float>>(a); }),
    on_reals<kCommon>(Helper::to_f16, [](auto a) { return std::uint32_t{F16::encode(a)}; }),
    on_reals(Helper::to_bf16, [](auto a) { return std::uint32_t{BF16::encode(a)}; }),
    on_reals<kCommon>(GLSLstd450Fma, [](auto a, auto b, auto c) { return std::fma(a, b, c); }),
    on_reals<kCommon>(GLSLstd450FMin, [](auto a, auto b) { return b < a || std::isnan(a) ? b : a; }),
    on_reals<kCommon>(GLSLstd450FMax, [](auto a, auto b) { return b > a || std::isnan(a) ? b : a; }),
    on_reals(GLSLstd450FAbs, [](auto a) { return std::abs(a); }),
    on_reals(GLSLstd450FSign, []<class T>(T a) { return a > 0 ? T{1} : a < 0 ? T{-1} : T{0}; }),
    on_reals<kCommon>(GLSLstd450RoundEven, [](auto a) { return std::nearbyint(a); }),
    on_reals<kCommon>(GLSLstd450Trunc, [](auto a) { return std::trunc(a); }),
    on_reals<kCommon>(GLSLstd450Floor, [](auto a) { return std::floor(a); }),
    on_reals(GLSLstd450Ceil, [](auto a) { return std::ceil(a); }),
    on_reals(GLSLstd450Sqrt, [](auto a) { return std::sqrt(a); }),
    on_reals(GLSLstd450InverseSqrt, []<class T>(T a) { return static_cast<T>(1 / std::sqrt(double{a})); }),
    on_reals(GLSLstd450Exp, [](auto a) { return std::exp(a); }),
    on_reals(GLSLstd450Exp2, [](auto a) { return std::exp2(a); }),
    on_reals(GLSLstd450Log, [](auto a) { return std::log(a); }),
    on_reals(GLSLstd450Log2, [](auto a) { return std::log2(a); }),
    on_reals(GLSLstd450Pow, [](auto a, auto b) { return std::pow(a, b); }),
    on_reals(GLSLstd450Sin, [](auto a) { return std::sin(a); }),
    on_reals(GLSLstd450Cos, [](auto a) { return std::cos(a); }),
    on_reals(GLSLstd450Tan, [](auto a) { return std::tan(a); }),
    on_reals(GLSLstd450Asin, [](auto a) { return std::asin(a); }),
    on_reals(GLSLstd450Acos, [](auto a) { return std::acos(a); }),
    on_reals(GLSLstd450Atan, [](auto a) { return std::atan(a); }),
    on_reals(GLSLstd450Atan2, [](auto a, auto b) { return std::atan2(a, b); }),
    on_reals(GLSLstd450Sinh, [](auto a) { return std::sinh(a); }),
    on_reals(GLSLstd450Cosh, [](auto a) { return std::cosh(a); }),
    on_reals(GLSLstd450Tanh, [](auto a) { return std::tanh(a); }),
    on_reals(GLSLstd450Asinh, [](auto a) { return std::asinh(a); }),
    on_reals(GLSLstd450Acosh, [](auto a) { return std::acosh(a); }),
    on_reals(GLSLstd450Atanh, [](auto a) { return std::atanh(a); }),
    on_reals(GLSLstd450Radians, []<class T>(T a) { return static_cast<T>(a * (std::numbers::pi / 180)); }),
    on_reals(GLSLstd450Degrees, []<class T>(T a) { return static_cast<T>(a * (180 / std::numbers::pi)); }),
    // These three carry their exponents as reals.
    on_reals(GLSLstd450Ldexp, [](auto a, auto b) { return std::ldexp(a, to_integer<int>(b)); }),
    on_reals(GLSLstd450Frexp, [](auto a) { int exponent = 0; return std::frexp(a, &exponent); }),
    on_reals(Helper::exponent, []<class T>(T a) { int exponent = 0; std::frexp(a, &exponent); return static_cast<T>(exponent); }),
  };
}
// clang-format on

}  // namespace

const Operation* find_operation(Opcode opcode) {
  static const Table table = [] {
    Table all = integer_operations();
    all.merge(real_operations());
    const auto same = [&](Opcode one, Opcode as) { all[one.number] = all.at(as.number); };
    same(spv::OpLogicalAnd, spv::OpBitwiseAnd);
    same(spv::OpLogicalOr, spv::OpBitwiseOr);
    same(spv::OpLogicalEqual, spv::OpIEqual);
    same(spv::OpLogicalNotEqual, spv::OpINotEqual);
    same(GLSLstd450Round, GLSLstd450RoundEven);
    same(GLSLstd450NMin, GLSLstd450FMin);
    same(GLSLstd450NMax, GLSLstd450FMax);
    return all;
  }();
  const auto found = table.find(opcode.number);
  return found == table.end() ? nullptr : &found->second;
}

}  // namespace vkbench::sim

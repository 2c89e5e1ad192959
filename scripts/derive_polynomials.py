#!/usr/bin/env python3
"""Prints kernels/elementwise/coefficients.glsl. Needs NumPy and mpmath.

    scripts/derive_polynomials.py > kernels/elementwise/coefficients.glsl
"""

import textwrap
from dataclasses import dataclass
from typing import Any, Callable

import mpmath as mp  # type: ignore
import numpy as np
from numpy.typing import NDArray

Real = Any  # mpmath's numbers have no annotations.
Vector = NDArray[np.float64]

mp.mp.dps = 50

GELU_CUBIC = mp.mpf("0.044715")
SILU_MINIMUM = -1 - mp.lambertw(1 / mp.e)  # The root of 1 + x + e^x.
MILLS_SHIFT = mp.mpf(13) / 16
MILLS_SCALE = 3
MILLS_END = 15


@dataclass
class Fit:
    """`sample` maps a point of `domain` to the polynomial's argument, the value that it should
    have there, and the relative error of the final result per unit of error in that value."""

    name: str
    about: str
    domain: tuple[float, float]
    sample: Callable[[Real], tuple[Real, Real, Real]]
    terms: int
    narrow_terms: int = 0


def series_tail(function: Callable[[Real], Real], step: int) -> Callable[[Real], Any]:
    """For function(x) = x + x^(1 + step) P(x^step)."""
    def sample(x: Real) -> tuple[Real, Real, Real]:
        power = x ** (1 + step)
        return x ** step, (function(x) - x) / power, power / function(x)
    return sample


def mills(t: Real) -> Real:
    return mp.ncdf(-t) * mp.exp(t * t / 2)


def mills_exponent(t: Real) -> tuple[Real, Real, Real]:
    v = t / (t + MILLS_SCALE)
    return v - 0.25, (mp.log(2 * mills(t) * (t + MILLS_SHIFT)) - mp.log(MILLS_SHIFT)) / v, v


def mills_ratio(t: Real) -> tuple[Real, Real, Real]:
    w = 1 / (t + MILLS_SCALE)
    return w, mills(t) / w, w / mills(t)


def silu_minimum(d: Real) -> tuple[Real, Real, Real]:
    value = 1 + SILU_MINIMUM + d + mp.exp(SILU_MINIMUM + d)
    return d, value / d - 1, d / value


FITS = [
    Fit("expm1_series", "e^r - 1 = r + r^2 P(r)", (-0.35, 0.35), series_tail(mp.expm1, 1), 6, 4),
    Fit("tanh_series", "tanh x = x + x^3 P(x^2)", (0, 0.625), series_tail(mp.tanh, 2), 5, 4),
    Fit("log1p_series", "ln(1 + x) = x + x^2 P(x)", (0, 1), series_tail(mp.log1p, 1), 10, 7),
    Fit("sin_series", "sin r = r + r^3 P(r^2)", (0, 1.572), series_tail(mp.sin, 2), 4, 3),
    Fit("silu_minimum_series", "1 + x + e^x = d + d P(d), d = x - SILU_MINIMUM", (-0.25, 0.25),
        silu_minimum, 5, 4),
    Fit("mills_exponent",
        "M(t) = MILLS_SHIFT e^(v P(v - 1/4)) / 2 (t + MILLS_SHIFT), v = t / (t + MILLS_SCALE)",
        (0, MILLS_END), mills_exponent, 13),
    Fit("mills_ratio", "M(t) = w P(w), w = 1 / (t + MILLS_SCALE)", (0, MILLS_END), mills_ratio, 8),
]


def minimax(basis: Vector, target: Vector) -> Vector:
    """Lawson's algorithm: least squares, reweighted by the residual until that is level."""
    weights = np.ones(len(target))
    for _ in range(200):
        root = np.sqrt(weights)
        solution: Vector = np.linalg.lstsq(basis * root[:, None], target * root, rcond=None)[0]
        weights *= np.abs(basis @ solution - target)
        weights /= weights.sum()
    return solution


def solve(fit: Fit, terms: int) -> tuple[list[float], float]:
    """Rounds one coefficient at a time to f32, so that the later ones make up for it."""
    low, high = fit.domain
    nodes = low + (high - low) * (1 + np.cos(np.pi * (np.arange(600) + 0.5) / 600)) / 2
    argument, value, weight = np.array([fit.sample(mp.mpf(x)) for x in nodes], dtype=float).T
    basis = np.vander(argument, terms, increasing=True) * weight[:, None]
    residual = value * weight
    coefficients = []
    for k in range(terms):
        coefficients.append(float(np.float32(minimax(basis[:, k:], residual)[0])))
        residual = residual - coefficients[k] * basis[:, k]
    return coefficients, float(np.abs(residual).max())


def literal(value: Real) -> str:
    return f"{np.float32(float(value)):.8e}"


def horner(fit: Fit, terms: int) -> str:
    coefficients, error = solve(fit, terms)
    lines = [f"// Off by at most 2^{np.log2(error):.1f} of the result.",
             f"float {fit.name}(float x) {{",
             f"    float sum = {literal(coefficients[-1])};"]
    lines += [f"    sum = fma(sum, x, {literal(c)});" for c in reversed(coefficients[:-1])]
    return "\n".join(lines + ["    return sum;", "}"])


def polynomial(fit: Fit) -> str:
    body = horner(fit, fit.terms)
    if fit.narrow_terms:
        body = f"#if NARROW_RESULT\n{horner(fit, fit.narrow_terms)}\n#else\n{body}\n#endif"
    return f"// {fit.about}\n// on [{fit.domain[0]}, {fit.domain[1]}].\n{body}"


def split(value: Real, *fraction_bits: int) -> str:
    """Parts that add up to `value`: a multiple of 2^-bits for each count given, then the rest."""
    parts = []
    for bits in fraction_bits:
        parts.append(mp.nint(value * 2 ** bits) / 2 ** bits)
        value -= parts[-1]
    return ", ".join(literal(part) for part in parts + [value])


def rate(name: str, k: Real) -> str:
    """The high part of ln 2 / k has 15 bits, so that its product with an exponent is exact."""
    doubling = mp.ln2 / k
    parts = split(doubling, 15 - int(mp.ceil(mp.log(doubling, 2))))
    return f"const Rate {name} =\n    Rate({literal(k)}, {literal(1 / doubling)}, vec2({parts}));"


def words_of_inverse_pi(count: int) -> str:
    with mp.workprec(32 * count + 64):
        bits = int(mp.floor(2 ** (32 * (count - 1)) / mp.pi))
    words = ", ".join(f"0x{bits >> 32 * k & 0xffffffff:08x}u" for k in reversed(range(count)))
    return "\n    ".join(textwrap.wrap(words, 52))


def main() -> None:
    print(f"""// Printed by scripts/derive_polynomials.py. Edit that, not this.

// For e^(k x).
struct Rate {{
    float k;
    float k_log2e;
    vec2 doubling;  // ln 2 / k.
}};

{rate("UNIT_RATE", mp.mpf(1))}
{rate("GELU_QUICK_RATE", mp.mpf("1.702"))}
{rate("GELU_RATE", 2 * mp.sqrt(2 / mp.pi) * GELU_CUBIC)}

// Each vector is one number, in parts.
const vec2 GELU_LINEAR = vec2({split(1 / GELU_CUBIC, 16)});
const vec2 SILU_MINIMUM = vec2({split(SILU_MINIMUM, 23)});
const vec4 PI = vec4({split(+mp.pi, 12, 23, 37)});

const float INVERSE_PI = {literal(1 / mp.pi)};
const uint PI_TIMES_2_30 = {int(mp.nint(mp.pi * 2 ** 30))}u;
// A word of whole part, then the fraction.
const uint INVERSE_PI_WORDS[8] = uint[](
    {words_of_inverse_pi(8)});

// M(t) is the normal distribution's tail beyond t, over e^(-t^2 / 2).
const float MILLS_SHIFT = {literal(MILLS_SHIFT)};
const float MILLS_LOG_SHIFT = {literal(mp.log(MILLS_SHIFT))};
const float MILLS_SCALE = {literal(MILLS_SCALE)};
const float MILLS_END = {literal(MILLS_END)};""")
    for fit in FITS:
        print(f"\n{polynomial(fit)}")


if __name__ == "__main__":
    main()

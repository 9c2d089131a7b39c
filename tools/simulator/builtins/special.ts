// The error function and the gamma function, which JavaScript lacks.
import { sinpi } from "./turns";

/** Below this erf is worked out, and above it erfc. The other is then large, and loses little. */
const erfLimit = 0.75;

/** exp(-x^2). Rounding the square would cost hundreds of ULPs, so its main part is exact. */
function bell(x: number): number {
  const high = Math.fround(x);
  return Math.exp(-high * high) * Math.exp((high - x) * (high + x));
}

export function erf(x: number): number {
  if (Math.abs(x) > erfLimit) {
    return Math.sign(x) * (1 - erfc(Math.abs(x)));
  }
  // The Taylor series, from its smallest term.
  let sum = 0;
  for (let n = 16; n >= 0; n--) {
    sum = 1 / (2 * n + 1) - (sum * x * x) / (n + 1);
  }
  return x * (sum * (2 / Math.sqrt(Math.PI)));
}

export function erfc(x: number): number {
  if (x < -erfLimit) {
    return 2 - erfc(-x);
  }
  if (x <= erfLimit) {
    return 1 - erf(x);
  }
  if (x > 28) {
    return 0;
  }
  // Laplace's continued fraction, from its far end. It converges more slowly for a small x.
  let fraction = x;
  for (let n = Math.ceil(20 + 250 / (x * x)); n > 0; n--) {
    fraction = x + n / 2 / fraction;
  }
  return bell(x) / (fraction * Math.sqrt(Math.PI));
}

/** From here on, Stirling's series is as exact as a double. */
const stirlingLimit = 10;
const stirlingTerms = [1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188, -691 / 360360, 1 / 156];

function stirlingSeries(x: number): number {
  return stirlingTerms.reduceRight((sum, term) => term + sum / (x * x)) / x;
}

/** Two factors of gamma(x), for a positive x. Each stays finite where their product does not. */
function gammaFactors(x: number): [number, number] {
  if (x < stirlingLimit) {
    const steps = Math.ceil(stirlingLimit - x);
    const shifted = x + steps;
    let product = 1;
    for (let i = 0; i < steps; i++) {
      product *= x + i;
    }
    const lost = x - (shifted - steps);
    return [gamma(shifted) * (1 + lost * Math.log(shifted)), 1 / product];
  }
  const root = x ** (x / 2 - 0.25);
  return [root * Math.exp(-x) * Math.sqrt(2 * Math.PI) * Math.exp(stirlingSeries(x)), root];
}

export function gamma(x: number): number {
  if (Math.abs(x) < 1e-17) {
    return 1 / x;
  }
  if (x > 172) {
    return Infinity;
  }
  if (Number.isInteger(x) && x < 24) {
    return x < 0 ? NaN : x === 1 ? 1 : (x - 1) * gamma(x - 1);
  }
  if (x < -200) {
    return 0 * sinpi(x);
  }
  const [first, second] = gammaFactors(Math.abs(x));
  return x > 0 ? first * second : -Math.PI / (x * sinpi(x)) / first / second;
}

export function lgamma(x: number): number {
  if (Math.abs(x) === Infinity) {
    return Infinity;
  }
  if (Math.abs(x) < 1e-17) {
    return -Math.log(Math.abs(x));
  }
  if (x < 0) {
    return Math.log(Math.PI / Math.abs(x * sinpi(x))) - lgamma(-x);
  }
  return x < stirlingLimit
    ? Math.log(gamma(x))
    : (x - 0.5) * (Math.log(x) - 1) + (Math.log(2 * Math.PI) - 1) / 2 + stirlingSeries(x);
}

// Numbers for the parts that the browser fills in: tooltips and the table.

const PLAIN = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 15 });

/** The same spelling as `short` in wording.py. @param {number} value */
export function short(value, digits = 3) {
  const rounded = Number(value.toPrecision(digits)) + 0;
  const size = Math.abs(rounded);
  if (size === 0 || (size >= 1e-3 && size <= 1e6)) return PLAIN.format(rounded).replace("-", "−");
  const [mantissa, exponent] = rounded.toExponential().split("e");
  const raised = [...String(Number(exponent))].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻").join("");
  return `${mantissa.replace("-", "−")}×10${raised}`;
}

/** A value of f or y·f, whose natural unit is 1, without rounding dust. @param {number} value */
export const level = (value) => short(Math.abs(value) < 1e-9 ? 0 : value);

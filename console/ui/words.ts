const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["m", 60],
  ["s", 1],
] as const;

/** In the two largest units, such as `4m 12s`. */
export function duration(seconds: number): string {
  let left = Math.round(Math.abs(seconds));
  const parts = UNITS.map(([unit, size]) => {
    const amount = Math.floor(left / size);
    left -= amount * size;
    return amount > 0 ? `${amount}${unit}` : "";
  });
  const first = parts.findIndex(Boolean);
  return first < 0
    ? "0s"
    : parts
        .slice(first, first + 2)
        .join(" ")
        .trim();
}

export function number(amount: number): string {
  return amount.toLocaleString("en");
}

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${number(amount)} ${amount === 1 ? one : many}`;
}

/** `ZONE_OUTAGE` as `Zone outage`. */
export function words(constant: string): string {
  const text = constant
    .toLowerCase()
    .replaceAll("_", " ")
    .replace(/\bapi\b/, "API");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function moment(at: string | number): string {
  return new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "long" });
}

/** With a full stop, which a problem in a manifest comes without. */
export function sentence(text: string): string {
  return /[.?]$/.test(text) ? text : `${text}.`;
}

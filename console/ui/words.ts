import { durationParts } from "../../src/display/labels.ts";

export function duration(seconds: number): string {
  return durationParts(seconds).join(" ");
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
    .replace(/\bapi\b/, "API")
    .replace("openshift", "OpenShift");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function moment(at: string | number): string {
  return new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "long" });
}

/** With a full stop, which a problem in a manifest comes without. */
export function sentence(text: string): string {
  return /[.?]$/.test(text) ? text : `${text}.`;
}

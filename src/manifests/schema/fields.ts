import { z } from "zod";
import { isRecord } from "../../core/json.ts";
import { parseDuration } from "../duration.ts";
import { didYouMean, listWords } from "../spelling.ts";
import { describeValue, type Fields, type Path } from "../tree.ts";

export const MAX_INT32 = 2 ** 31 - 1;

interface Leniency {
  /** Turns another spelling with a plain meaning into the proper one. */
  coerce?: (input: unknown) => unknown;
  fix?: (input: unknown) => string | null;
}

/** A value with one error message however it is wrong. `proper` is what the JSON Schema publishes. */
export function scalar<T>(proper: z.ZodType<T>, expectation: string, { coerce, fix }: Leniency = {}): z.ZodType<T> {
  return z.preprocess((input, context) => {
    const value = coerce ? coerce(input) : input;
    if (input === undefined) {
      context.addIssue({ code: "custom", message: "is required", params: { fix: `Set it to ${expectation}.` } });
    } else if (!proper.safeParse(value).success) {
      const message = `must be ${expectation}, not ${describeValue(input)}`;
      context.addIssue({ code: "custom", message, params: { fix: fix?.(input) } });
    }
    return value;
  }, proper);
}

export type Report = (path: Path, message: string, fix?: string) => void;

/** A check across fields. It runs even where one of them is bad, so that all errors come at once. */
export function acrossFields(check: (fields: Fields, report: Report) => void): z.core.$ZodCheck<object> {
  return z.superRefine<object>(
    (value, context) => {
      if (!isRecord(value)) return;
      check(value, (path, message, fix) =>
        context.addIssue({ code: "custom", path: [...path], message, params: { fix } }),
      );
    },
    { when: () => true },
  );
}

// A leading zero is refused: Kubernetes would read it as octal.
export function asNumber(input: unknown): unknown {
  return typeof input === "string" && /^(0|[-+]?[1-9]\d*)(\.0+)?$/.test(input) ? Number(input) : input;
}

export function asText(input: unknown): unknown {
  return typeof input === "number" || typeof input === "boolean" ? String(input) : input;
}

function asBoolean(input: unknown): unknown {
  return typeof input === "string" && /^(true|false)$/i.test(input) ? input.toLowerCase() === "true" : input;
}

export function secondsFix(input: unknown): string | null {
  const seconds = typeof input === "string" ? parseDuration(input) : null;
  return seconds !== null && seconds > 0 ? `Write ${Math.round(seconds)}.` : null;
}

export function integer(min: number, max: number = MAX_INT32): z.ZodType<number> {
  return scalar(z.int().min(min).max(max), `a whole number from ${min} to ${max}`, { coerce: asNumber });
}

export function seconds(min: number = 0): z.ZodType<number> {
  const expectation = `a whole number of seconds from ${min} to ${MAX_INT32}`;
  return scalar(z.int().min(min).max(MAX_INT32), expectation, { coerce: asNumber, fix: secondsFix });
}

export function text(maxLength: number): z.ZodType<string> {
  // Postgres cannot store a NUL or half of a surrogate pair.
  const proper = z
    .string()
    .min(1)
    .max(maxLength)
    .refine((value) => !value.includes("\0") && !/\p{Cs}/u.test(value));
  return scalar(proper, `text of 1 to ${maxLength} characters`, { coerce: asText });
}

export function patterned(pattern: RegExp, maxLength: number, expectation: string): z.ZodType<string> {
  // The length goes first and stops the check, which keeps the pattern off long input.
  return scalar(z.string().max(maxLength, { abort: true }).regex(pattern), expectation, { coerce: asText });
}

export function oneOf<const T extends string>(words: readonly T[]): z.ZodType<T> {
  return scalar(z.enum(words), listWords(words, "or"), { fix: (input) => didYouMean(input, words) });
}

/** For words that the CLI, the API and manifests each write in another case. */
export function anyCase<const T extends string>(words: readonly T[]): z.ZodType<T> {
  const coerce = (input: unknown): unknown =>
    (typeof input === "string" && words.find((word) => word.toLowerCase() === input.toLowerCase())) || input;
  const expectation = words.length > 10 ? `a word such as ${words[0]}` : listWords(words, "or");
  return scalar(z.enum(words), expectation, { coerce, fix: (input) => didYouMean(input, words) });
}

export const flag = scalar(z.boolean(), "true or false", { coerce: asBoolean });

export const countOrPercent = scalar(
  z.union([z.int().min(0).max(MAX_INT32), z.string().regex(/^\d{1,9}%$/)]),
  'a count or a whole percentage such as "40%", and not negative',
  { coerce: asNumber },
);

const DNS_LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
export const DNS_SUBDOMAIN = `${DNS_LABEL}(\\.${DNS_LABEL})*`;

export const objectName = patterned(
  new RegExp(`^${DNS_SUBDOMAIN}$`),
  253,
  'a name of up to 253 lower-case letters, digits, "-" and ".", with a letter or digit at each end',
);

export const namespaceName = patterned(
  new RegExp(`^${DNS_LABEL}$`),
  63,
  'a namespace: up to 63 lower-case letters, digits and "-", with a letter or digit at each end',
);

/** Go's form of a duration, as written. Read it with `parseDuration`. */
export const duration = scalar(
  z.string().refine((value) => {
    const parsed = parseDuration(value);
    return parsed !== null && parsed >= 0 && parsed <= MAX_INT32;
  }),
  "a duration such as 300s or 1h30m, and not negative",
  { coerce: asText, fix: (input) => (typeof asNumber(input) === "number" ? "Add a unit: s, m or h." : null) },
);

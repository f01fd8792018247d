// Checks of the values that callers give. Each refusal names its field.
import { refusal } from "./errors.ts";

const MAX_NOTE_LENGTH = 2000;

export function requireText(value: string | null | undefined, field: string, maxLength = 1000): string {
  const text = value?.trim() ?? "";
  if (text === "") throw refusal("INVALID", field, `The ${field} must not be empty.`);
  if (text.length > maxLength)
    throw refusal("INVALID", field, `The ${field} may have at most ${maxLength} characters.`);
  if (!isStorable(text)) throw refusal("INVALID", field, `The ${field} holds a character that is not text.`);
  return text;
}

/** A name that can also be the value of a label. */
export function requireName(name: string, field: string): string {
  if (/^[a-z0-9]([a-z0-9.-]{0,61}[a-z0-9])?$/.test(name)) return name;
  const rule = "up to 63 lower-case letters, digits, dots and dashes, and begin and end with a letter or digit";
  throw refusal("INVALID", field, `The ${field} must have ${rule}.`);
}

/** Null for a text that is absent or blank. */
export function optionalText(value: string | null | undefined, field: string): string | null {
  return value?.trim() ? requireText(value, field) : null;
}

/** Postgres takes neither NUL nor half a surrogate pair. */
export function isStorable(text: string): boolean {
  return !text.includes("\0") && !/\p{Surrogate}/u.test(text);
}

/** Empty for a note that is absent or blank. */
export function readNote(note: string | null | undefined, field = "note"): string {
  return note?.trim() ? requireText(note, field, MAX_NOTE_LENGTH) : "";
}

export function atLeast(minimum: number, value: number, field: string): number {
  if (value >= minimum) return value;
  throw refusal("INVALID", field, `${field} must be at least ${minimum}, not ${value}.`);
}

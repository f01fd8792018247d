// Checks of the values that callers give. Each refusal names its field.
import { Refusal, refusal, type UserError } from "./errors.ts";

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
export function nameErrors(name: string, field: string): UserError[] {
  if (/^[a-z0-9]([a-z0-9.-]{0,61}[a-z0-9])?$/.test(name)) return [];
  const rule = "up to 63 lower-case letters, digits, dots and dashes, and begin and end with a letter or digit";
  return [{ code: "INVALID", field, message: `The ${field} must have ${rule}.` }];
}

export function requireName(name: string, field: string): string {
  const errors = nameErrors(name, field);
  if (errors.length > 0) throw new Refusal(errors);
  return name;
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

/** An edit that expects no version takes whichever there is. */
export function requireVersion(subject: string, version: number, expected: number | null | undefined): void {
  if ((expected ?? version) === version) return;
  const message = `${subject} is at version ${version}, but the edit expects ${expected}. Read it again and redo the edit.`;
  throw refusal("VERSION_CONFLICT", "expectedVersion", message);
}

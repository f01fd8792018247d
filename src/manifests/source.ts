import { type ManifestError, refusal } from "./problem.ts";

export interface Source {
  /** What errors call it. */
  name: string;
  content: Uint8Array | string;
}

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  return "utf-8";
}

function notText(file: string): ManifestError {
  const message = "is not text in UTF-8, or in UTF-16 with a byte-order mark";
  return refusal(file, null, message, "Save it as UTF-8.");
}

function decode({ name, content }: Source): string {
  if (typeof content === "string") return content.replace(/^\uFEFF/, "");
  try {
    return new TextDecoder(encodingOf(content), { fatal: true }).decode(content);
  } catch (error) {
    if (error instanceof TypeError) throw notText(name);
    throw refusal(name, null, "is too large to hold as text", "Split it into several files.");
  }
}

/** The source's text, with no byte-order mark and with line feeds for line ends. */
export function textOf(source: Source): string {
  const text = decode(source);
  if (text.includes("\0")) throw notText(source.name);
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

export function countLines(text: string, start: number, end: number): number {
  let lines = 0;
  for (let at = text.indexOf("\n", start); at !== -1 && at < end; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}

/** Cuts apart JSON objects that were printed one after another. Null if the text does not start as JSON does. */
export function splitJson(text: string): string[] | null {
  if (!/^\s*(\[\s*)?\{\s*"/.test(text)) return null;
  // No string holds a line end, and within one value no "{" follows a "}".
  return text.split(/(?=\{)(?<=\}[ \t]*\n\s*)/);
}

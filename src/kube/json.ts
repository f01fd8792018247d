const CLOSE_BRACKET = 0x5d;
const CLOSE_BRACE = 0x7d;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;

const openings = new Map<string, Buffer>();

// The leading quote is left out because a search is much faster for a rare first byte.
function openingOf(name: string): Buffer {
  let opening = openings.get(name);
  if (!opening) {
    opening = Buffer.from(`${name}":[{`);
    openings.set(name, opening);
  }
  return opening;
}

/**
 * Parses JSON, and gives `[]` for the arrays of objects named in `skip` without reading them. Nine tenths of a Node
 * are `managedFields` and `images`, so this is most of what a heartbeat would cost.
 *
 * Each array is cut at the first `}]`, which is never past its end. A cut that falls short, inside a string or a
 * nested array, leaves text that is not JSON, and then the whole is parsed instead.
 */
export function parseJson(bytes: Buffer, skip: readonly string[] = []): unknown {
  if (skip.length > 0) {
    try {
      return JSON.parse(withoutArrays(bytes, skip));
    } catch {
      // The uncut text decides.
    }
  }
  return JSON.parse(bytes.toString());
}

function withoutArrays(bytes: Buffer, names: readonly string[]): string {
  const searches = names.map((name) => ({ opening: openingOf(name), at: -1 }));
  let text = "";
  let from = 0;
  for (;;) {
    let start = Infinity;
    for (const search of searches) {
      if (search.at < from) search.at = contentStart(bytes, search.opening, from);
      start = Math.min(start, search.at);
    }
    const end = start === Infinity ? -1 : contentEnd(bytes, start);
    if (end < 0) return text + bytes.toString("utf8", from);
    text += bytes.toString("utf8", from, start);
    from = end;
  }
}

function contentStart(bytes: Buffer, opening: Buffer, from: number): number {
  for (let at = bytes.indexOf(opening, from); at >= 0; at = bytes.indexOf(opening, at + 1)) {
    if (bytes[at - 1] === QUOTE && bytes[at - 2] !== BACKSLASH) return at + opening.length - 1;
  }
  return Infinity;
}

function contentEnd(bytes: Buffer, from: number): number {
  let at = bytes.indexOf(CLOSE_BRACKET, from);
  while (at >= 0 && bytes[at - 1] !== CLOSE_BRACE) at = bytes.indexOf(CLOSE_BRACKET, at + 1);
  return at;
}

const READS_AHEAD = 2;

/** For a read that is begun before it is needed. Its failure is thrown when its turn comes, which may be never. */
export function readAhead<Value>(reading: Promise<Value>): Promise<Value> {
  reading.catch(() => {});
  return reading;
}

/** Yields the result of each read in order, with the next already under way, so that Postgres works while we do. */
export async function* readInTurn<Part, Result>(
  parts: readonly Part[],
  read: (part: Part) => Promise<Result>,
): AsyncGenerator<[Part, Result]> {
  const ahead = parts.slice(0, READS_AHEAD).map((part) => readAhead(read(part)));
  for (const [index, part] of parts.entries()) {
    const result = (await ahead.shift()) as Result;
    const next = parts[index + READS_AHEAD];
    if (next !== undefined) ahead.push(readAhead(read(next)));
    yield [part, result];
  }
}

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isKubeError } from "../../src/kube/errors.ts";
import { type WatchEvent, WatchStream } from "../../src/kube/watch-stream.ts";

const BOOKMARK = '{"type":"BOOKMARK","object":{}}';

function read(bytes: Buffer, cuts: number[], maxEventBytes?: number) {
  const events: WatchEvent[] = [];
  const stream = new WatchStream((event) => events.push(event), maxEventBytes);
  const points = [0, ...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b)];
  try {
    points.forEach((from, index) => stream.push(bytes.subarray(from, points[index + 1])));
  } catch (error) {
    return { events, error, midEvent: stream.midEvent };
  }
  return { events, error: null, midEvent: stream.midEvent };
}

const anEvent = fc.record({
  type: fc.constantFrom("ADDED", "MODIFIED", "DELETED", "BOOKMARK"),
  object: fc.jsonValue({ stringUnit: "binary" }),
});
const someLines = fc.array(
  fc.tuple(anEvent, fc.constantFrom("", "  ", "\t")).map(([event, indent]) => JSON.stringify(event, null, indent)),
);
const someCuts = fc.array(fc.nat(), { maxLength: 40 });
const parsed = (lines: string[]) => lines.map((line) => JSON.parse(line));

describe("a watch stream", () => {
  test("gives the same events however it is indented, joined and split", () => {
    const property = fc.property(
      someLines,
      someCuts,
      fc.constantFrom("", " ", "\n", "\r\n", "\n\n", "\r\n\r\n"),
      (lines, cuts, end) => {
        const bytes = Buffer.from(lines.map((line) => line + end).join(""));
        expect(read(bytes, cuts)).toEqual({ events: parsed(lines), error: null, midEvent: false });
      },
    );
    fc.assert(property, { seed: 3, numRuns: 300 });
  });

  test("that is cut anywhere gives only its whole events", () => {
    const property = fc.property(someLines, someCuts, fc.nat(), (lines, cuts, length) => {
      const whole = Buffer.from(lines.map((line) => `${line}\n`).join(""));
      const bytes = whole.subarray(0, length % (whole.length + 1));
      const sizeOf = (count: number) => Buffer.byteLength(lines.slice(0, count).join("\n"));
      const complete = lines.filter((_, index) => sizeOf(index + 1) <= bytes.length);
      const midEvent = bytes.toString("utf8", sizeOf(complete.length)).trim() !== "";
      expect(read(bytes, cuts)).toEqual({ events: parsed(complete), error: null, midEvent });
    });
    fc.assert(property, { seed: 4, numRuns: 300 });
  });

  test("stops at a line of noise, and gives nothing after it", () => {
    const noise = fc.uint8Array().map((bytes) => Buffer.from([0x7b, ...bytes, 0x0a]));
    const property = fc.property(someLines, noise, someCuts, (lines, junk, cuts) => {
      const good = Buffer.from(lines.map((line) => `${line}\n`).join(""));
      const { events, error } = read(
        Buffer.concat([good, junk, Buffer.from(`${BOOKMARK}\n${BOOKMARK}\n`), good]),
        cuts,
      );
      expect(events).toEqual(parsed(lines));
      expect(isKubeError(error, "protocol")).toBe(true);
    });
    fc.assert(property, { seed: 5, numRuns: 300 });
  });

  test("reads brackets, quotes and backslashes in strings as text, a byte at a time", () => {
    const text = fc.string({ unit: fc.constantFrom("{", "}", "[", "]", '"', "\\", "\n", "é") });
    const property = fc.property(fc.array(fc.dictionary(text, text)), (objects) => {
      const events = objects.map((object) => ({ type: "ADDED", object }));
      const bytes = Buffer.from(events.map((event) => JSON.stringify(event)).join(""));
      expect(read(bytes, [...bytes.keys()])).toEqual({ events, error: null, midEvent: false });
    });
    fc.assert(property, { seed: 7, numRuns: 200 });
  });

  test("never lets an event that was cut short swallow the next ones", () => {
    const event = JSON.stringify({ type: "ADDED", object: { list: [1, { text: "a\\b" }] } });
    for (let length = 1; length < event.length; length++) {
      const { events, error } = read(Buffer.from(`${event.slice(0, length)}\n${BOOKMARK}\n${BOOKMARK}\n`), []);
      expect({ events, error }).toMatchObject({ events: [], error: { kind: "protocol" } });
    }
  });

  test("bounds an event, finished or not", () => {
    const line = '{"type":"ADDED","object":1}';
    expect(read(Buffer.from(`${line}\n${line}\n`), [5], line.length).events).toHaveLength(2);
    for (const text of [line.replace("1", "12"), line.replace("1}", "123")]) {
      expect(read(Buffer.from(text), [5], line.length).error).toMatchObject({ kind: "protocol" });
    }
  });

  test("turns an ERROR event into its status", () => {
    const object = { kind: "Status", code: 429, details: { retryAfterSeconds: 2 } };
    const { error } = read(Buffer.from(`${JSON.stringify({ type: "ERROR", object })}\n`), []);
    expect(error).toMatchObject({ kind: "throttled", retryAfterMs: 2000 });
  });
});

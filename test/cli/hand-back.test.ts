import { PassThrough } from "node:stream";
import { afterEach, expect, test, vi } from "vitest";
import { RefusedChange } from "../../src/cli/change.ts";
import { confirmingHandBack } from "../../src/cli/hand-back.ts";

afterEach(() => void vi.restoreAllMocks());

/** Hands back during an outage, at a terminal where `keys` are pressed. */
async function atTerminal(keys: string, options = {}) {
  const [stdin, stderr] = [0, 1].map(() => Object.assign(new PassThrough({ encoding: "utf8" }), { isTTY: true }));
  vi.spyOn(process, "stdin", "get").mockReturnValue(stdin as never);
  vi.spyOn(process, "stderr", "get").mockReturnValue(stderr as never);
  stdin.write(keys);
  const outcome = await confirmingHandBack(options, async ({ confirmHandBack }) => {
    if (confirmHandBack) return "handed back";
    throw new RefusedChange("one/m0 is overdue.", 1, ["confirmHandBack"]);
  }).catch((error) => `${error.message} (${error.exitCode})`);
  return { outcome, shown: stderr.read() ?? "" };
}

test.each([
  ["yes", "y\r", "handed back"],
  ["no", "n\r", "Nothing was changed. (1)"],
  ["Enter", "\r", "Nothing was changed. (1)"],
  ["Ctrl-C", "\u0003", "Nothing was changed. (1)"],
  ["Ctrl-D", "\u0004", "Nothing was changed. (1)"],
])("the prompt follows the list, and takes %s", async (_, keys, outcome) => {
  expect(await atTerminal(keys)).toEqual({ outcome, shown: expect.stringMatching(/m0 is overdue.*all the same\?/s) });
});

test("a dry run asks nothing", async () => {
  expect(await atTerminal("y\r", { dryRun: true })).toEqual({ outcome: "one/m0 is overdue. (1)", shown: "" });
});

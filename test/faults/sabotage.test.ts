import { expect, test } from "vitest";
import type { Episode } from "./aiming.ts";
import { buildCopy, type Mutation } from "./build.ts";
import { check } from "./checks.ts";
import { freezeWorker, staleWatch } from "./episodes.ts";
import { saveJournal } from "./run.ts";
import { startWorld } from "./world.ts";

// The fault suite is worth something only if it can fail. Each case removes one safeguard from a copy of the build,
// plays the episode that needs it, and expects the suite's own checks to notice.

const WITHOUT_FENCING: Mutation[] = [
  { file: "src/store/leases.ts", find: "current.get(id) === fence", replace: "true" },
  { file: "src/store/leases.ts", find: " AND c.fence = ${fence}", replace: "" },
];

const WITHOUT_REREAD: Mutation[] = [
  {
    file: "src/providers/feed/feed.ts",
    find: 'const read = await nodes.read("", name);',
    replace: 'const read = { raw: { metadata: { name } }, value: nodes.get("", name) };',
  },
];

/** On a slow machine an episode can miss its moment. */
const ATTEMPTS = 3;

// Each case starts a deployment of its own, which the quick run has no time for.
const LONG_RUN = Boolean(process.env.FAULT_MINUTES);
if (!LONG_RUN) console.warn("FAULT_MINUTES is not set, so the sabotaged builds are not tried.");

test.runIf(LONG_RUN).concurrent.for<[string, Mutation[], Episode, RegExp]>([
  ["fencing", WITHOUT_FENCING, freezeWorker, /^(two writers|repaired twice)/],
  ["the live read before a write", WITHOUT_REREAD, staleWatch, /^wrongly repaired/],
])(
  "without %s the suite turns red",
  { timeout: 600_000 },
  async ([, mutations, episode, expected], { onTestFailed }) => {
    const world = await startWorld(await buildCopy(mutations), 1);
    onTestFailed(() => console.error(`The run's journal is in ${saveJournal(world)}`));
    let violations: string[] = [];
    for (let attempt = 0; attempt < ATTEMPTS && !violations.some((line) => expected.test(line)); attempt++) {
      await episode(world);
      ({ violations } = await check(world));
    }
    console.info(violations);
    expect(violations).toContainEqual(expect.stringMatching(expected));
  },
);

import fc from "fast-check";
import { expect, it } from "vitest";
import type { Observation, ViewChange } from "../../../src/core/model/facts.ts";
import type { PolicyVersion } from "../../../src/core/model/policy.ts";
import type { Remembered } from "../../../src/core/model/record.ts";
import type { ClusterRules } from "../../../src/core/model/rules.ts";
import { condemns, EFFECTS, effectOf } from "../../../src/core/preview/effect.ts";
import { compare, inForce, shadowEngine, withVersions } from "../../../src/core/preview/shadow.ts";
import { at, clusterFacts, condition, healthy, mirror, policy, START } from "../facts.ts";
import { rule } from "../../services/rollouts/support.ts";

/** Shared by the Machines that have them, as when they are read from the store. */
const LABELS = [{ pool: "a" }, { pool: "b" }];
const NOW = at(20);

const TROUBLES: Record<string, (well: Observation) => Observation> = {
  notReady: ({ machine }) => healthy(machine.name, machine, { conditions: [condition("Ready", "False", at(-50))] }),
  deadlocked: ({ machine }) =>
    healthy(machine.name, machine, { conditions: [condition("Ready", "True"), condition("Deadlock", "True")] }),
  awaited: ({ machine }) => ({ machine: { ...machine, createdAt: at(-100) }, node: { kind: "awaited" } }),
  deleted: ({ machine }) => ({ machine, node: { kind: "deleted" } }),
  skipped: ({ machine, node }) => ({ machine: { ...machine, skippedBy: "an annotation" }, node }),
  requested: ({ machine, node }) => ({ machine: { ...machine, remediationRequested: true }, node }),
};

const specs = fc.record({
  selector: fc.constantFrom({}, {}, { matchLabels: LABELS[0] }),
  checks: fc.record({
    unhealthyNodeConditions: fc.subarray([
      rule("Ready", "False", 10),
      rule("Ready", "False", 300),
      rule("Ready", "True", 60),
      rule("Deadlock", "True", 0),
      { type: "Ready", statusNot: "True", timeoutSeconds: 100, withinSeconds: 600 },
    ]),
  }),
  remediation: fc.constantFrom({}, { maxInFlight: 1 }, { triggerIf: { unhealthyLessThanOrEqualTo: 1 } }),
});
const scenes = fc.record({
  mode: fc.constantFrom("OBSERVE", "APPROVE", "ENFORCE"),
  mirrored: fc.boolean(),
  machines: fc.array(fc.constantFrom(...LABELS), { minLength: 1, maxLength: 6 }),
  troubles: fc.array(fc.constantFrom(...Object.keys(TROUBLES)), { maxLength: 2 }),
  current: fc.option(specs),
  draft: specs,
});

/** An engine as a worker has it, with every claim granted. */
function run(rules: ClusterRules, remembered: Remembered | undefined, now: number, seen?: ViewChange) {
  const engine = shadowEngine({ id: 0, name: "" }, rules, { remembered });
  if (seen) engine.see(seen, now);
  engine.settle(
    engine.advance(now).map((claim) => ({ ...claim, holds: [] })),
    now,
  );
  return engine;
}

it("a preview, for all its shortcuts, finds what two whole engines find", () => {
  const seen = new Set<string>();
  const property = fc.property(scenes, ({ mode, mirrored, machines, troubles, current, draft }) => {
    const observations = machines.map((labels, index) => {
      const well = healthy(`m${index}`, { labels });
      return TROUBLES[troubles[index] ?? ""]?.(well) ?? well;
    });
    const rules = { mode, labels: {}, policies: current ? [policy(current)] : [], holds: [], trippedBudgets: [] };
    const facts = clusterFacts({ mirroredChecks: mirrored ? [mirror()] : [] });
    const remembered = run(rules, undefined, START, { kind: "synced", facts, observations }).drain()!;
    const after = new Map<string, PolicyVersion>([["workers", policy(draft, "workers", 2)]]);

    const [was, would] = [rules, withVersions(rules, after)].map((each) => [
      ...run(each, JSON.parse(JSON.stringify(remembered)), NOW).machines(),
    ]);
    const expected = would!.flatMap(({ observation, verdict, decision }, index) => {
      const before = was![index]!;
      const effect = effectOf(before, { verdict, decision });
      const earlier = { verdict: { state: before.verdict.state }, decision: before.decision };
      const later = { verdict: { state: verdict.state, message: verdict.message }, decision };
      return effect ? [{ uid: observation.machine.uid, effect, before: earlier, after: later }] : [];
    });

    const sides = { before: inForce(rules, after), after };
    const found = compare({ kind: "stored", remembered }, rules, sides, NOW);
    // A loss is told from the policies, which two engines do not show. It takes the place of a harmless effect.
    const lost = new Map(found.flatMap(({ uid, loss }) => (loss ? [[uid, loss.effect]] : [])));
    const named = expected.map((each) => ({
      ...each,
      effect: condemns(each.effect) ? each.effect : (lost.get(each.uid) ?? each.effect),
    }));
    const differs = new Set(expected.map(({ uid }) => uid));
    expect(found.filter(({ uid, loss }) => differs.has(uid) || !loss)).toMatchObject(named);
    for (const { effect } of found) seen.add(effect);
  });
  fc.assert(property, { seed: 5, numRuns: 400 });
  expect([...seen].sort()).toEqual(EFFECTS.filter((effect) => effect !== "NEWLY_TIED").sort());
});

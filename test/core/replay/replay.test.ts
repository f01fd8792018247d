import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Observation, ViewChange } from "../../../src/core/model/facts.ts";
import type { BudgetSpec, PolicySpec } from "../../../src/core/model/policy.ts";
import type { Changes } from "../../../src/core/model/record.ts";
import { Replay, type ReplaySetup } from "../../../src/core/replay/replay.ts";
import { NOTHING_FOUND, tally } from "../../../src/core/replay/summary.ts";
import type { Untyped } from "../../support/client.ts";
import { FACTS, observe, Recorder, rulesOf } from "./history.ts";
import { rule } from "../../services/rollouts/support.ts";

const S = 1000;
const END = 5000 * S;

const readyFor = (seconds: number, remediation = {}): PolicySpec => ({
  checks: { unhealthyNodeConditions: [rule("Ready", "False", seconds)] },
  remediation: { maxInFlight: "100%", ...remediation },
});
const ready = (name: string, status: string, seconds: number): ViewChange => ({
  kind: "machine",
  observation: observe(name, { Ready: status }, seconds * S),
});
const everyMachine = () => Array.from({ length: 10 }, (_, n) => observe(`m${n}`));

function cluster(id = 1) {
  const recorder = new Recorder(id, readyFor(300)).see(0, {
    kind: "synced",
    facts: FACTS,
    observations: everyMachine(),
  });
  const set = (seconds: number, status: string, ...names: string[]) =>
    recorder.see(seconds * S, ...names.map((name) => ready(name, status, seconds)));
  return { recorder, set };
}

function replay(
  recorders: Recorder[],
  draft: PolicySpec,
  more: Partial<ReplaySetup> & { blindSpots?: [number, number][]; budget?: BudgetSpec; toAt?: number } = {},
) {
  const { blindSpots = [], budget } = more;
  const run = new Replay({
    clusters: recorders.map(({ clusterId: id }) => ({
      id,
      name: `c${id}`,
      rules: rulesOf(readyFor(300), "ENFORCE"),
      blindSpots,
    })),
    drafts: new Map([["workers", { name: "workers", version: 2, spec: draft }]]),
    budgets: budget ? [{ name: "fleet", spec: budget, machineCount: 10 * recorders.length }] : [],
    replacementSeconds: 100,
    fromAt: 0,
    ...more,
  });
  run.feed(recorders.flatMap((recorder) => recorder.facts()).sort((a, b) => a.at - b.at));
  run.finish(more.toAt ?? END);
  return run.takeFindings() as Untyped[];
}

describe("a replay", () => {
  it("adds a repair for a Machine that in fact recovered unaided, and none for one that recovered in time", () => {
    const { recorder, set } = cluster();
    set(100, "False", "m0", "m1");
    set(160, "True", "m1");
    set(300, "True", "m0");

    const findings = replay([recorder], readyFor(60));

    expect(findings).toMatchObject([
      {
        kind: "ADDED",
        machineName: "m0",
        draftAt: 160 * S + 1,
        currentAt: null,
        outcome: "RECOVERED_UNAIDED",
        outcomeAt: 300 * S,
      },
    ]);
    expect(tally(NOTHING_FOUND, findings)).toMatchObject({ added: 1, addedRecoveredUnaided: 1 });
  });

  it.each([
    [100, { kind: "SOONER", draftAt: 200 * S + 1 }],
    [300, { kind: "SAME", draftAt: 400 * S + 1 }],
    [600, { kind: "LATER", draftAt: 700 * S + 1 }],
    [900, { kind: "DROPPED", draftAt: null }],
  ])("compares a timeout of %i with one of 300 over 800 bad seconds", (timeout, expected) => {
    const { recorder, set } = cluster();
    set(100, "False", "m0");
    set(900, "True", "m0");
    expect(replay([recorder], readyFor(timeout))).toMatchObject([
      { ...expected, currentAt: 400 * S + 1, projected: false },
    ]);
  });

  it("says that history ends where the Machine was really replaced, and projects the running timer", () => {
    const { recorder, set } = cluster();
    set(100, "False", "m0");
    const { machine, node } = observe("m0", { Ready: "False" }, 100 * S);
    const handOver = { ours: false, progress: "acting", reason: "", message: "" } as const;
    recorder.see(410 * S, {
      kind: "machine",
      observation: { node, machine: { ...machine, handOver, deletingSince: 410 * S } },
    });
    recorder.see(420 * S, { kind: "machineGone", uid: "m0" });

    const findings = replay([recorder], readyFor(600));

    expect(findings).toMatchObject([
      { kind: "LATER", draftAt: 700 * S + 1, projected: true, outcome: "REPLACED", outcomeAt: 410 * S },
    ]);
    expect(tally(NOTHING_FOUND, findings).cutShort).toBe(1);
  });

  it("keeps to maxInFlight, freeing a slot when each simulated replacement is ready", () => {
    const { recorder, set } = cluster();
    set(100, "False", "m0", "m1", "m2");
    const times = replay([recorder], readyFor(300, { maxInFlight: 1 })).map(({ draftAt }) => draftAt);
    expect(times).toEqual([400 * S + 1, 500 * S + 1, 600 * S + 1]);
  });

  it("counts each spell of a Machine that fails twice", () => {
    const { recorder, set } = cluster();
    for (const start of [100, 2000]) {
      set(start, "False", "m0");
      set(start + 250, "True", "m0");
    }
    expect(replay([recorder], readyFor(60)).map(({ kind }) => kind)).toEqual(["ADDED", "ADDED"]);
  });

  it("holds repairs in an outage, unless Cluster API would be the enforcer", () => {
    const { recorder, set } = cluster();
    const all = everyMachine().map(({ machine }) => machine.name);
    set(100, "False", ...all);
    set(1000, "True", ...all);
    expect(replay([recorder], readyFor(60))).toEqual([]);
    const native = { checks: readyFor(60).checks, delivery: "Native" } as const;
    expect(replay([recorder], native, { budget: { limit: 1 } })).toHaveLength(10);
  });

  it("spends one budget across clusters, trips it, and releases it when the rest fit", () => {
    const clusters = [1, 2, 3].map(cluster);
    for (const { set } of clusters) set(100, "False", "m0");
    const findings = replay(
      clusters.map(({ recorder }) => recorder),
      readyFor(60),
      { budget: { limit: 2, windowSeconds: 600 } },
    );
    expect(findings.map(({ draftAt }) => draftAt).sort((a, b) => a - b)).toEqual([
      160 * S + 1,
      160 * S + 1,
      760 * S + 1,
    ]);
  });

  it("reports gaps, and repairs nothing in one that was only recorded at its end", () => {
    const { recorder, set } = cluster();
    set(100, "False", "m0");
    recorder.see(
      900 * S,
      { kind: "lost", reason: "We were down.", sinceAt: 150 * S },
      { kind: "synced", facts: FACTS, observations: everyMachine() },
    );

    expect(replay([recorder], readyFor(60), { blindSpots: [[150 * S, 900 * S]], fromAt: -50 * S })).toMatchObject([
      { kind: "GAP", fromAt: -50 * S, toAt: 0 },
      { kind: "GAP", fromAt: 150 * S, toAt: 900 * S, reason: "We were down." },
    ]);
  });

  it("starts from the state before its range", () => {
    const { recorder, set } = cluster();
    set(100, "False", "m0");
    expect(replay([recorder], readyFor(600), { fromAt: 200 * S })).toMatchObject([
      { kind: "LATER", currentAt: 400 * S + 1, draftAt: 700 * S + 1, outcome: "UNRESOLVED" },
    ]);
  });
});

describe("over any history", () => {
  const name = fc.constantFrom("m0", "m1", "m2", "m3", "m4");
  const status = fc.constantFrom("True", "False", "Unknown");
  const seconds = fc.constantFrom(0, 30, 300);
  const anyRule = fc.oneof(
    fc.record({ type: fc.constant("Ready"), status: fc.constantFrom("False", "Unknown"), timeoutSeconds: seconds }),
    fc.record({ type: fc.constant("Ready"), statusNot: fc.constant("True"), timeoutSeconds: seconds }),
    fc.constant({ type: "Ready", statusNot: "True", timeoutSeconds: 200, withinSeconds: 600 }),
    fc.record({
      type: fc.constant("Deadlock"),
      status: fc.constant("True"),
      timeoutSeconds: seconds,
      alertOnly: fc.boolean(),
    }),
  );
  const policies = fc
    .array(anyRule, { minLength: 1, maxLength: 3 })
    .map((rules): PolicySpec => ({ checks: { unhealthyNodeConditions: rules } }));
  const happening = fc.oneof(
    {
      weight: 8,
      arbitrary: fc.record({ kind: fc.constant("conditions" as const), name, Ready: status, Deadlock: status }),
    },
    {
      weight: 2,
      arbitrary: fc.record({ kind: fc.constantFrom("awaited" as const, "deleted" as const, "gone" as const), name }),
    },
    {
      weight: 2,
      arbitrary: fc.record({
        kind: fc.constantFrom("lost" as const, "synced" as const, "restart" as const, "pause" as const),
      }),
    },
  );
  const histories = fc.array(fc.tuple(fc.integer({ min: 1, max: 400 * S }), happening), { maxLength: 40, size: "max" });

  function record(spec: PolicySpec, happenings: typeof histories extends fc.Arbitrary<infer Value> ? Value : never) {
    const world = new Map<string, Observation>(["m0", "m1", "m2", "m3"].map((each) => [each, observe(each)]));
    let [at, facts, connected] = [0, FACTS, true];
    const synced = (): ViewChange => ({ kind: "synced", facts, observations: [...world.values()] });
    const recorder = new Recorder(1, spec).see(0, synced());
    for (const [wait, what] of happenings) {
      const lost: ViewChange = { kind: "lost", reason: "It is down.", sinceAt: at };
      at += wait;
      if ("name" in what) {
        const seen = observe(
          what.name,
          what.kind === "conditions" ? { Ready: what.Ready, Deadlock: what.Deadlock } : {},
          at,
        );
        const observation =
          what.kind === "awaited" || what.kind === "deleted" ? { ...seen, node: { kind: what.kind } } : seen;
        if (what.kind === "gone") world.delete(what.name);
        else world.set(what.name, observation);
        if (connected)
          recorder.see(
            at,
            what.kind === "gone" ? { kind: "machineGone", uid: what.name } : { kind: "machine", observation },
          );
      } else if (what.kind === "pause") {
        facts = { ...facts, paused: !facts.paused };
        if (connected) recorder.see(at, { kind: "cluster", facts });
      } else {
        connected = what.kind !== "lost";
        recorder.see(at, ...(what.kind === "synced" ? [] : [lost]), ...(connected ? [synced()] : []));
      }
    }
    recorder.runUntil(at + END + 1);
    return { recorder, toAt: at + END };
  }

  const verdictsIn = (changes: Changes[]) =>
    changes
      .flatMap(({ history }) => history.filter(({ kind }) => kind === "VERDICT"))
      .sort((a, b) => a.at - b.at || a.machineUid!.localeCompare(b.machineUid!));

  function replayActive(recorder: Recorder, spec: PolicySpec, mode: "OBSERVE" | "ENFORCE", toAt: number) {
    const rules = rulesOf(spec, mode);
    const changes: Changes[] = [];
    const run = new Replay({
      clusters: [{ id: 1, name: "c1", rules, blindSpots: [] }],
      drafts: new Map([["workers", structuredClone(rules.policies[0]!)]]),
      budgets: [{ name: "fleet", spec: { limit: 4 }, machineCount: 4 }],
      replacementSeconds: 100,
      fromAt: 0,
      onChanges: (side, _cluster, made) => side === "draft" && changes.push(made),
    });
    for (const entry of recorder.facts()) run.feed([entry]);
    run.finish(toAt);
    return { changes, kinds: run.takeFindings().map(({ kind }) => kind) };
  }

  it("replaying the active policy reproduces the recorded verdicts, and adds and drops no repair", () => {
    const seen = new Set<string>();
    fc.assert(
      fc.property(policies, histories, (spec, happenings) => {
        const { recorder, toAt } = record(spec, happenings);
        const recorded = verdictsIn(recorder.changes);
        expect(verdictsIn(replayActive(recorder, spec, "OBSERVE", toAt).changes)).toEqual(recorded);
        const { kinds } = replayActive(recorder, spec, "ENFORCE", toAt);
        expect(kinds.filter((kind) => kind !== "SAME" && kind !== "GAP")).toEqual([]);
        for (const each of [...kinds, ...recorded.map(({ data }: Untyped) => data.state)]) seen.add(each);
      }),
      { seed: 14, numRuns: 60 },
    );
    expect([...seen].sort()).toEqual(["GAP", "HEALTHY", "PENDING", "SAME", "SUSPECT", "UNHEALTHY", "UNKNOWN"]);
  });
});

it("finds the same whether or not it passes over the faults that end before any deadline", () => {
  const fault = fc.record({
    after: fc.constantFrom(1, 20, 5000),
    length: fc.constantFrom(10, 50, 60, 61, 200, 700),
    age: fc.constantFrom(0, 0, 0, 45),
    names: fc.oneof(
      fc.subarray(["m0", "m1", "m2"], { minLength: 1 }),
      fc.constant(["m3", "m4", "m5", "m6", "m7", "m8", "m9"]),
    ),
    conditions: fc.constantFrom<Record<string, string>>(
      { Ready: "False" },
      { Ready: "Unknown" },
      { Ready: "True", Deadlock: "True" },
    ),
  });
  const drafts = fc.record({
    checks: fc.record({
      unhealthyNodeConditions: fc.subarray([
        rule("Ready", "False", 60),
        rule("Ready", "False", 400),
        rule("Deadlock", "True", 100),
        { type: "Ready", statusNot: "True", timeoutSeconds: 100 },
        { type: "Deadlock", status: "True", timeoutSeconds: 55, withinSeconds: 6000 },
      ]),
    }),
    remediation: fc.constantFrom({}, { maxInFlight: 1 }, { triggerIf: { unhealthyLessThanOrEqualTo: 2 } }),
  });
  const kinds = new Set<string>();
  fc.assert(
    fc.property(drafts, fc.array(fault, { maxLength: 12, size: "max" }), (draft, faults) => {
      let start = 0;
      const changes = faults.flatMap(({ after, length, age, names, conditions }) => {
        start += after;
        return names.flatMap((name) => [
          { at: start * S, observation: observe(name, conditions, (start - age) * S) },
          { at: (start + length) * S, observation: observe(name, { Ready: "True" }, (start + length) * S) },
        ]);
      });
      const { recorder } = cluster();
      for (const { at, observation } of changes.sort((a, b) => a.at - b.at))
        recorder.see(at, { kind: "machine", observation });
      const options = { budget: { limit: 4 }, toAt: (start + 5000) * S };
      const thorough = replay([recorder], draft, { ...options, onChanges: () => {} });
      expect(replay([recorder], draft, options)).toEqual(thorough);
      for (const { kind } of thorough) kinds.add(kind);
    }),
    { seed: 3, numRuns: 80 },
  );
  expect([...kinds]).toEqual(expect.arrayContaining(["ADDED", "DROPPED", "SOONER", "LATER"]));
});

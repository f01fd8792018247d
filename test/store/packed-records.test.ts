import fc from "fast-check";
import { expect, test } from "vitest";
import type { MachineFacts, NodeFacts, NodeView } from "../../src/core/model/facts.ts";
import type { HistoryEntry, MachineRecord } from "../../src/core/model/record.ts";
import { packEntry, packRecord, unpackEntry, unpackRecord } from "../../src/store/packed-records.ts";

const orNull = <T>(value: fc.Arbitrary<T>) => fc.option(value, { freq: 3 });
const some = <T>(value: fc.Arbitrary<T>) => fc.array(value, { maxLength: 3 });
const [text, time, flag] = [fc.string(), fc.nat(), fc.boolean()];
const labels = fc.dictionary(text, text, { maxKeys: 2 });
const conditions = some(
  fc.record({ type: text, status: text, reason: text, message: text, lastTransitionAt: orNull(time) }),
);

// `Required`, so that a new fact does not compile until it is listed here, and then fails until it is stored.
const machine = fc.record<Required<MachineFacts>>({
  uid: text,
  name: text,
  namespace: text,
  standIn: flag,
  createdAt: time,
  deletingSince: orNull(time),
  labels,
  conditions,
  nodeName: orNull(text),
  pool: orNull(text),
  repairer: fc.record({ kind: fc.constant("none"), description: text }),
  controlPlane: orNull(fc.record({ memberHealthy: orNull(flag) })),
  topologyPart: orNull(fc.record({ kind: fc.constant("machineDeployment"), name: text })),
  failureDomain: orNull(text),
  kubernetesVersion: orNull(text),
  infrastructureReadyAt: orNull(time),
  readinessGates: some(fc.record({ type: text, polarity: fc.constantFrom("Positive", "Negative"), optional: flag })),
  skippedBy: orNull(text),
  remediationRequested: flag,
  failure: orNull(text),
  updatingInPlaceSince: orNull(time),
  preserved: orNull(fc.record({ reason: text, untilAt: orNull(time) })),
  ownerSuspectSince: orNull(time),
  handOver: orNull(fc.record({ ours: flag, progress: fc.constant("acting"), reason: text, message: text })),
  occupiesSlot: flag,
  creating: flag,
  startupTimeoutSeconds: time,
  pairingDoubt: text,
});
const nodeFacts = fc.record<Required<NodeFacts>>({
  uid: text,
  name: text,
  createdAt: orNull(time),
  labels,
  conditions,
  taints: some(fc.record({ key: text, value: text, effect: text, addedAt: orNull(time) })),
  unschedulable: flag,
  zone: orNull(text),
  kubeletVersion: orNull(text),
  osImage: orNull(text),
  providerId: orNull(text),
  zoneId: orNull(text),
  region: orNull(text),
  cloud: orNull(text),
  deletingSince: time,
  updater: text,
  clockOffsetSeconds: fc.integer(),
  silentSince: time,
});
const node: fc.Arbitrary<NodeView> = fc.oneof(
  fc.record({ kind: fc.constant("present"), facts: nodeFacts }),
  fc.record({ kind: fc.constantFrom("awaited", "deleted", "unconfirmed") }),
);
const stored = <T>(value: T): T => JSON.parse(JSON.stringify(value));

test("a Machine's record comes back as it was", () => {
  const records = fc.record<MachineRecord>({
    observation: fc.record({ machine, node }),
    verdict: fc.record<Required<MachineRecord["verdict"]>>({
      state: fc.constant("SUSPECT"),
      reason: orNull(text),
      message: text,
      sinceAt: time,
      deadlineAt: orNull(time),
      checks: fc.constant([]),
    }),
    readiness: fc.record({ status: fc.constant("False"), message: text }),
    decision: fc.constant({ action: "NONE", message: "", holds: [], steps: [], remediationId: null }),
    memory: fc.record({ condemnedAt: time }),
    goneAt: orNull(time),
  });
  const survives = (record: MachineRecord) => {
    const { own, common } = stored(packRecord(record));
    expect(unpackRecord(own, common, record.goneAt)).toEqual(record);
  };
  fc.assert(fc.property(records, survives), { seed: 5 });
});

test("so does an entry of its history", () => {
  const changes = some(fc.record({ field: fc.constant("label"), name: text, from: orNull(text), to: orNull(text) }));
  const about = { at: time, machineUid: text };
  const entries: fc.Arbitrary<HistoryEntry> = fc.oneof(
    fc.record({ ...about, kind: fc.constant("MACHINE"), data: fc.record({ facts: orNull(machine), changes }) }),
    fc.record({ ...about, kind: fc.constant("NODE"), data: fc.record({ node, changes }) }),
  );
  const survives = (entry: HistoryEntry) => {
    expect(unpackEntry(stored(packEntry(entry)))).toEqual(entry);
  };
  fc.assert(fc.property(entries, survives), { seed: 5 });
});

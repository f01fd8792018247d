import { expect, it } from "vitest";
import { machineChanges } from "../../../src/core/engine/fact-changes.ts";
import { at, machineFacts } from "../facts.ts";

it("words a change for people: times as times, and a hand-over in words", () => {
  const handOver = { ours: true, progress: "waiting", reason: "WaitingForRemediation", message: "" } as const;
  const changes = machineChanges(machineFacts("m0"), machineFacts("m0", { deletingSince: at(60), handOver }));
  expect(Object.fromEntries(changes.map(({ name, to }) => [name, to]))).toEqual({
    deletingSince: "2026-01-15T12:01:00Z",
    handOver: "by Fleetmedic, waiting for its owner (WaitingForRemediation)",
  });
});

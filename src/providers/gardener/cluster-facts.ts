import type { ClusterFacts, MirroredCheck } from "../../core/model/facts.ts";
import { GARDENER_HEALTH_SECONDS, gardenerChecks } from "../../manifests/dialects/gardener.ts";
import { NODES_ONLY_FACTS } from "../nodes-only/stand-in.ts";
import { compareText } from "../objects/fields.ts";
import { DEPLOYMENT_LABEL, type GardenerMachine } from "./machine.ts";
import type { FindOwner } from "./owners.ts";
import { ownersOf } from "./preservation.ts";

export function gardenerFacts(machines: Iterable<GardenerMachine>, findOwner: FindOwner): ClusterFacts {
  const mirroredChecks = newestOfEachDeployment(machines).map((machine) => ownRule(machine, findOwner));
  return { ...NODES_ONLY_FACTS, defaultMaxInFlight: 1, mirroredChecks };
}

/** The controller reads its settings from each Machine, and keeps them alike within a MachineDeployment. */
function newestOfEachDeployment(machines: Iterable<GardenerMachine>): GardenerMachine[] {
  const newest = new Map<string, GardenerMachine>();
  for (const machine of machines) {
    if (machine.problem) continue;
    const other = newest.get(machine.deployment ?? "");
    if (!other || outranks(machine, other)) newest.set(machine.deployment ?? "", machine);
  }
  return [...newest].sort(([a], [b]) => compareText(a, b)).map(([, machine]) => machine);
}

function outranks(a: GardenerMachine, b: GardenerMachine): boolean {
  return (a.facts.createdAt - b.facts.createdAt || compareText(a.name, b.name)) > 0;
}

function ownRule(machine: GardenerMachine, findOwner: FindOwner): MirroredCheck {
  const { deployment, settings } = machine;
  const timeoutSeconds = settings.healthTimeoutSeconds ?? GARDENER_HEALTH_SECONDS;
  // The controller does not trim these names, so one with a space in it never matches there either.
  const types = settings.nodeConditions?.split(",").filter(Boolean);
  const subject = deployment === null ? "Machines outside any MachineDeployment" : `MachineDeployment ${deployment}`;
  return {
    kind: "MachineDeployment",
    name: deployment ?? "machine-controller-manager",
    origin: `machine-controller-manager's settings for ${subject}`,
    selector:
      deployment === null
        ? { matchExpressions: [{ key: DEPLOYMENT_LABEL, operator: "DoesNotExist" }] }
        : { matchLabels: { [DEPLOYMENT_LABEL]: deployment } },
    paused: false,
    sharedTimeoutSeconds: timeoutSeconds,
    deliveredPolicy: null,
    warnings: autoPreserveWarnings(machine, findOwner),
    checks: gardenerChecks(types && [...new Set(types)], timeoutSeconds, settings.creationTimeoutSeconds ?? undefined),
  };
}

function autoPreserveWarnings(machine: GardenerMachine, findOwner: FindOwner): string[] {
  const owner = ownersOf(machine, findOwner).findLast(({ autoPreserveMax }) => autoPreserveMax > 0);
  if (!owner) return [];
  return [
    `${owner.kind} ${owner.name} sets autoPreserveFailedMachineMax, which a Replace by Fleetmedic bypasses: ` +
      "the Machine is deleted, not kept for diagnosis.",
  ];
}

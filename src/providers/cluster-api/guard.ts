import { matchesSelector } from "../../core/selector.ts";
import type { SourceEvent } from "../feed/source.ts";
import type { GuardSource } from "../guard/contract.ts";
import { isSameInstallation } from "../guard/pause.ts";
import type { Caches } from "./caches.ts";
import type { CapiCluster } from "./cluster.ts";
import { MachineConditions } from "./condition-list.ts";
import { CHECK_REASONS, MARKED_REASON, TAKEN_OVER_MESSAGE, WAITING_REASON } from "./hand-over.ts";
import type { CapiMachine } from "./machine.ts";
import { EXTERNALLY_REMEDIATED, HEALTH_CHECK_SUCCEEDED, OWNER_REMEDIATED } from "./names.ts";

export interface CapiGuardOptions {
  /** The name of our Lease. */
  lease: string | undefined;
  /** Null unless the management cluster is being read, and has the Cluster. */
  find: () => { caches: Caches; cluster: CapiCluster; key: string } | null;
  subscribe: (listener: (event: SourceEvent) => void) => () => void;
}

export function capiGuard({ lease, find, subscribe }: CapiGuardOptions): GuardSource {
  /** Whether a check that we have paused selects it, and no check that still runs does. */
  function isOnStandby({ facts }: CapiMachine): boolean {
    const found = find();
    const selecting = [...(found?.caches.checks.group(found.key).values() ?? [])].filter(
      ({ check }) => check !== null && matchesSelector(check.selector, facts.labels),
    );
    return (
      selecting.every(({ tags }) => tags.paused) &&
      selecting.some(({ tags }) => isSameInstallation(tags.pausedFor, lease))
    );
  }

  return {
    current() {
      const found = find();
      if (!found) return null;
      const checks = [...found.caches.checks.group(found.key).values()].map((each) => ({
        ...each,
        templateRef: each.check?.remediation?.templateRef ?? null,
      }));
      return { cache: found.caches.checks, checks, controllerConnected: found.cluster.remoteConnected };
    },
    leftovers() {
      const found = find();
      const machines = [...(found?.caches.machines.group(found.key).values() ?? [])];
      return machines.filter((machine) => isMarkedByCheck(machine) && isOnStandby(machine)).map(({ uid }) => uid);
    },
    async takeOver(uid, signal) {
      const found = find();
      const known = found?.caches.machines.group(found.key).get(uid);
      const read = known && (await found?.caches.machines.read(known.namespace, known.name));
      if (!found || read?.value.uid !== uid || !isMarkedByCheck(read.value) || !isOnStandby(read.value)) return;
      const status = takenOver(new MachineConditions(read.raw));
      if (status) await found.caches.machines.patch(read, { status }, { signal, subresource: "status" });
    },
    subscribe: (listener) =>
      subscribe((event) => {
        if (event.kind === "machineGone") return;
        if (event.kind !== "machine" || hasCheckVerdict(event.entry.facts)) listener();
      }),
  };
}

function hasCheckVerdict({ conditions }: CapiMachine["facts"]): boolean {
  return conditions.some(
    ({ type, status, reason }) => type === HEALTH_CHECK_SUCCEEDED && status === "False" && CHECK_REASONS.has(reason),
  );
}

/** A repair that a person asked for by annotation stays theirs, and one that the owner has begun is past stopping. */
function isMarkedByCheck({ facts, marks, problem }: CapiMachine): boolean {
  if (problem !== null || marks.verdict !== "theirs" || marks.annotation !== null) return false;
  return hasCheckVerdict(facts) && facts.deletingSince === null && facts.handOver?.progress !== "acting";
}

/** A paused check never clears its verdict, which would keep the Machine from being Ready once it has recovered. */
function takenOver(conditions: MachineConditions): object | null {
  const isFalse = (type: string): boolean => conditions.all.some((list) => list.is(type, "False"));
  const handedOver = isFalse(OWNER_REMEDIATED) || isFalse(EXTERNALLY_REMEDIATED);
  const ours = { status: "False", message: TAKEN_OVER_MESSAGE } as const;
  for (const list of conditions.all) {
    if (!handedOver) list.removeIfFalse(HEALTH_CHECK_SUCCEEDED);
    if (list.is(HEALTH_CHECK_SUCCEEDED, "False"))
      list.set({ ...ours, type: HEALTH_CHECK_SUCCEEDED, reason: MARKED_REASON });
    if (list.is(EXTERNALLY_REMEDIATED, "False"))
      list.set({ ...ours, type: EXTERNALLY_REMEDIATED, reason: WAITING_REASON });
  }
  return conditions.statusPatch();
}

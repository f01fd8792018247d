import { type OverdueMachine, overdueOnHandBack } from "../../core/guard/overdue.ts";
import type { Instant } from "../../core/model/basics.ts";
import { counted, listed } from "../../core/words.ts";
import type { Db } from "../../store/database.ts";
import { listHeldClusters } from "../../store/guard.ts";
import { parseRemembered } from "../../store/remembered.ts";
import { Refusal } from "../errors.ts";
import { storedBatches } from "../previews/stored-clusters.ts";

const LISTED = 100;

export interface HandBackOptions {
  /** Goes on even in a cluster that has an outage. */
  confirmHandBack?: boolean | null;
}

export interface HandBack {
  overdueCount: number;
  overdue: (OverdueMachine & { clusterName: string })[];
  outageClusterNames: string[];
}

/**
 * Every edit that may end a cluster's guard passes through here. It lets `edit` write, and says what the checks will
 * mark once they run again. During an outage it throws a `Refusal`, which rolls the edit back, unless that is confirmed.
 */
export async function throughHandBack<Result>(
  tx: Db,
  { registrationNames, now }: { registrationNames: readonly string[] | null; now: () => Instant },
  { confirmHandBack }: HandBackOptions,
  edit: () => Promise<Result>,
): Promise<{ result: Result; handBack: HandBack; notices: string[] }> {
  const before = await listHeldClusters(tx, registrationNames);
  const result = await edit();
  const kept = new Set(before.length === 0 ? [] : (await listHeldClusters(tx, registrationNames)).map(({ id }) => id));
  const overdue: HandBack["overdue"] = [];
  const [outageClusterNames, unread]: [string[], string[]] = [[], []];
  for await (const batch of storedBatches(
    tx,
    before.filter(({ id }) => !kept.has(id)),
  )) {
    for (const { cluster, records } of batch) {
      const remembered = parseRemembered(records);
      const { view, memory } = remembered.cluster ?? {};
      if (memory?.outages?.length || memory?.incidents?.length) outageClusterNames.push(cluster.name);
      if (view?.kind !== "fresh") unread.push(cluster.name);
      for (const machine of overdueOnHandBack(remembered, now()))
        overdue.push({ ...machine, clusterName: cluster.name });
    }
  }
  const handBack = { overdueCount: overdue.length, overdue: overdue.slice(0, LISTED), outageClusterNames };
  if (outageClusterNames.length > 0 && !confirmHandBack) throw refusalFor(handBack);
  const blind = `Machines may also be overdue in ${listed(unread)}, which cannot be read now.`;
  return { result, handBack, notices: [...overdueLines(handBack), ...(unread.length > 0 ? [blind] : [])] };
}

function overdueLines({ overdueCount, overdue }: HandBack): string[] {
  if (overdueCount === 0) return [];
  return [
    `Once handed back, the clusters' own checks mark ${counted(overdueCount, "Machine")} at once, with no brakes:`,
    ...overdue.map(({ clusterName, machineName, message }) => `${clusterName}/${machineName}: ${message}`),
    ...(overdueCount > overdue.length ? [`And ${overdueCount - overdue.length} more.`] : []),
  ];
}

function refusalFor(handBack: HandBack): Refusal {
  const error = { code: "REFUSED", field: "confirmHandBack" } as const;
  return new Refusal([
    {
      ...error,
      message: `Nothing was changed: this hands guarded checks back during an outage, in ${listed(handBack.outageClusterNames)}.`,
      fix: 'If that is meant, pass --yes. To stop all repairs instead, use "fleetmedic hold".',
    },
    ...overdueLines(handBack).map((message) => ({ ...error, message: message.replace(/:$/, ".") })),
  ]);
}

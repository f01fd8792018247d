import { qualifiedName } from "../../core/cluster-names.ts";
import { groupBy } from "../../core/lists.ts";
import type { LabelSelector, Mode } from "../../core/model/basics.ts";
import { formatSelector } from "../../core/selector.ts";
import { type ClusterView, readClusters } from "../../store/cluster-reads.ts";
import type { Db } from "../../store/database.ts";
import { createReader } from "../../store/reader.ts";
import { lockEveryRegistration, setOwnModes } from "../../store/registrations.ts";
import type { Scope } from "../../store/scope.ts";
import { type CredentialsContext, requireRole } from "../caller.ts";
import { type ChangeOptions, change, earlierResult } from "../change.ts";
import { refusal } from "../errors.ts";
import { type HandBackOptions, throughHandBack } from "../guard/hand-back.ts";
import { throughGate } from "../previews/gate.ts";
import { inheritedModeOf } from "./describe.ts";
import { announce, probePermissions } from "./edit.ts";
import { needsMore } from "./probe.ts";

export interface PinInput extends ChangeOptions, HandBackOptions {
  clusterSelector: LabelSelector;
  /** Absent: the clusters inherit their mode again. */
  mode?: Mode | null;
  reason?: string | null;
}

export interface ModeChange {
  clusterId: number;
  clusterName: string;
  from: Mode;
  to: Mode;
}

interface Pinned {
  changes: ModeChange[];
  warnings: string[];
}

const MAX_CLUSTERS = 10_000;

/** Sets or clears the mode of each cluster that the selector matches now: of all of them, or of none. */
export async function pinModes(context: CredentialsContext, input: PinInput): Promise<Pinned> {
  const scope = requireRole(context.caller, "ADMIN");
  const earlier = await earlierResult<Pinned>(context, "clusterModesPin", input);
  if (earlier) return earlier;
  const mode = input.mode ?? null;
  const modeAfter = (cluster: ClusterView): Mode => mode ?? inheritedModeOf(cluster);
  const raised = (clusters: ClusterView[]): ClusterView[] =>
    clusters.filter((cluster) => needsMore(cluster, { mode: modeAfter(cluster), method: cluster.method }));

  const tried = groupBy(raised(await selected(context.database, scope, input)), (each) => each.registrationId);
  const warnings: string[] = [];
  // One trial covers a whole registration.
  for (const [first] of tried.values())
    if (first) warnings.push(...(await probePermissions(context, { id: first.id, mode })));

  return change(context, "clusterModesPin", input, async (tx, effects) => {
    await lockEveryRegistration(tx);
    const clusters = await selected(tx, scope, input);
    if (raised(clusters).some(({ registrationId }) => !tried.has(registrationId))) {
      throw refusal("VERSION_CONFLICT", "clusterSelector", "The selected clusters changed meanwhile. Try again.");
    }
    const edited = clusters.filter(({ overrides }) => overrides.mode !== mode);
    const write = async (): Promise<void> => {
      const reach = { registrationNames: null, now: context.now };
      warnings.push(...(await throughHandBack(tx, reach, input, () => setOwnModes(tx, edited, mode))).notices);
    };
    // A move away from enforcing never waits for the gate.
    if (!edited.some((cluster) => modeAfter(cluster) === "ENFORCE")) await write();
    else warnings.push(...(await throughGate(tx, { scope, now: context.now }, {}, write)).notices);
    for (const cluster of edited) {
      const to = modeAfter(cluster);
      const what = to === cluster.mode ? "was changed" : `was put in ${to.toLowerCase()} mode`;
      announce(effects, cluster, what, input.reason, {
        before: cluster.overrides,
        after: { ...cluster.overrides, mode },
      });
    }
    const changes = clusters.map((cluster) => ({
      clusterId: cluster.id,
      clusterName: qualifiedName(cluster),
      from: cluster.mode,
      to: modeAfter(cluster),
    }));
    return { changes, warnings };
  });
}

async function selected(db: Db, scope: Scope, { clusterSelector: selector }: PinInput): Promise<ClusterView[]> {
  const text = formatSelector(selector);
  // An empty selector is most often a variable that came out empty.
  if (text === "") throw refusal("INVALID", "clusterSelector", "The selector is empty, and would match every cluster.");
  const page = { order: "NAME", after: null, limit: MAX_CLUSTERS + 1 } as const;
  const found = await readClusters(createReader(db), scope, { selector }, page);
  if (found.length > MAX_CLUSTERS)
    throw refusal("INVALID", "clusterSelector", `The selector matches more than ${MAX_CLUSTERS} clusters.`);
  const active = found.filter(({ lifecycle }) => lifecycle === "ACTIVE");
  if (active.length === 0) throw refusal("NOT_FOUND", "clusterSelector", `No cluster that you may change has ${text}.`);
  return active;
}

import { qualifiedName } from "../../core/cluster-names.ts";
import pLimit from "p-limit";
import { type GuardStanding, standingOf } from "../../core/guard/standing.ts";
import type { LabelSelector } from "../../core/model/basics.ts";
import { formatSelector } from "../../core/selector.ts";
import { counted, listed } from "../../core/words.ts";
import { PROVIDERS, type ProviderName } from "../../providers/providers.ts";
import type { ClusterView } from "../../store/cluster-reads.ts";
import type { Db } from "../../store/database.ts";
import {
  type GuardCandidate,
  listGuardCandidates,
  listWhollyHeld,
  setClusterGuards,
  setNeedsWatchdog,
  setRegistrationGuard,
} from "../../store/guard.ts";
import type { RegistrationView } from "../../store/registration-reads.ts";
import { lockRegistrations } from "../../store/registrations.ts";
import {
  type Caller,
  type CredentialsContext,
  type ReadContext,
  requireFleetRole,
  requireRole,
  scopeOf,
} from "../caller.ts";
import { type ChangeOptions, change, type Effects, earlierResult } from "../change.ts";
import { registrationOf } from "../clusters/registration.ts";
import { requireActive, requireCluster } from "../clusters/require.ts";
import { Refusal, refusal } from "../errors.ts";
import { optionalText } from "../inputs.ts";
import { inScope } from "../scope.ts";
import { type HandBack, type HandBackOptions, throughHandBack } from "./hand-back.ts";
import { outrankedWarnings } from "./outranked.ts";
import { tryGuard } from "./watchdog.ts";

const TRIED_AT_ONCE = 8;

/** Exactly one is set. */
export interface GuardTarget {
  registrationId: number | null;
  clusterId: number | null;
  selector: LabelSelector | null;
}

type GuardInput = ChangeOptions & { target: GuardTarget; reason?: string | null };

export interface GuardOutcome {
  clusterCount: number;
  handBack: HandBack | null;
  warnings: string[];
}

interface Chosen {
  /** As the audit log names it. */
  subject: string;
  registrations: RegistrationView[];
  clusters: GuardCandidate[];
}

function unsupportedReason(provider: ProviderName): string | null {
  const { guard } = PROVIDERS[provider];
  return guard.kind === "none" ? guard.reason : null;
}

export function describeGuard(
  caller: Caller,
  cluster: ClusterView,
): GuardStanding & {
  enabled: boolean;
  impaired: boolean;
  pausedChecks: string[];
  unsupportedReason: string | null;
  viewerCanChange: boolean;
} {
  const { guard, guardRecord, lifecycle, provider, labels } = cluster;
  const reason = unsupportedReason(provider);
  return {
    ...standingOf({ ...cluster, removing: lifecycle !== "ACTIVE" }, guardRecord),
    enabled: guard,
    impaired: (guardRecord?.alert ?? null) !== null,
    pausedChecks: guardRecord?.paused ?? [],
    unsupportedReason: reason,
    viewerCanChange: reason === null && lifecycle === "ACTIVE" && inScope(scopeOf(caller, "ADMIN"), labels),
  };
}

/** Those of these clusters in which an operator's hold stops every repair. The caller must be allowed to see them. */
export async function whollyHeld({ database }: ReadContext, clusterIds: number[]): Promise<Map<number, true>> {
  return new Map((await listWhollyHeld(database, clusterIds)).map(({ id }) => [id, true]));
}

export async function enableGuard(
  context: CredentialsContext,
  input: GuardInput & { allowNoWatchdog?: boolean | null },
): Promise<GuardOutcome> {
  const isFleetWide = requireRole(context.caller, "ADMIN").kind === "fleet";
  const earlier = await earlierResult<GuardOutcome>(context, "guardEnable", input);
  if (earlier) return earlier;
  const { subject, registrations, clusters, skipped } = guardable(
    await choose(context.database, context.caller, input.target),
  );
  const trials = await pLimit(TRIED_AT_ONCE).map(registrations, async (registration) => {
    const own = clusters.filter(({ registrationId }) => registrationId === registration.id);
    const modes = [...own, ...(input.target.registrationId === null ? [] : [registration])].map(({ mode }) => mode);
    const options = {
      writes: modes.some((mode) => mode !== "OBSERVE"),
      allowNoWatchdog: input.allowNoWatchdog ?? false,
    };
    const trial = await tryGuard(context, registration, options).catch((error: unknown) => {
      throw isFleetWide ? error : withoutDetails(error);
    });
    return { id: registration.id, ...trial };
  });

  const keptOff = input.target.registrationId === null ? [] : clusters.filter(({ ownGuard }) => ownGuard === false);
  const covered = clusters.filter((cluster) => !keptOff.includes(cluster));
  const outranked = await outrankedWarnings(
    context.database,
    covered.map(({ id }) => id),
  );

  return change(context, "guardEnable", input, async (tx, effects) => {
    await write(tx, input.target, { registrations, clusters }, true);
    // A team that goes without a watchdog must not silence the alert that others rely on.
    for (const { id, hasWatchdog } of trials)
      if (hasWatchdog || isFleetWide) await setNeedsWatchdog(tx, id, hasWatchdog);
    announce(effects, subject, "on", input, {
      clusters: clusters.length,
      allowNoWatchdog: input.allowNoWatchdog ?? false,
    });
    const warnings = [
      ...skipped,
      ...trials.flatMap((trial) => trial.warnings),
      ...outranked,
      ...about(keptOff, "keep guard off, as was set for each"),
      ...observingWarnings(covered, input.target.registrationId === null ? undefined : registrations[0]),
    ];
    return { clusterCount: covered.length, handBack: null, warnings };
  });
}

/** Tries nothing first: the way back must work while a cluster does not answer. */
export function disableGuard(context: CredentialsContext, input: GuardInput & HandBackOptions): Promise<GuardOutcome> {
  requireRole(context.caller, "ADMIN");
  return change(context, "guardDisable", input, async (tx, effects) => {
    const chosen = await choose(tx, context.caller, input.target);
    const registrationNames = chosen.registrations.map(({ name }) => name);
    for (const { id } of chosen.registrations) await lockRegistrations(tx, id);
    const { handBack, notices } = await throughHandBack(tx, { registrationNames, now: context.now }, input, () =>
      write(tx, input.target, chosen, false),
    );
    const { overdueCount, outageClusterNames } = handBack;
    announce(effects, chosen.subject, "off", input, {
      clusters: chosen.clusters.length,
      overdueCount,
      outageClusterNames,
    });
    return { clusterCount: chosen.clusters.length, handBack, warnings: notices };
  });
}

async function choose(db: Db, caller: Caller, { registrationId, clusterId, selector }: GuardTarget): Promise<Chosen> {
  if ([registrationId, clusterId, selector].filter((given) => given !== null).length !== 1)
    throw refusal("INVALID", "target", "Give exactly one of a registration, a cluster and a selector.");
  const scope = scopeOf(caller, "ADMIN");
  if (registrationId !== null) {
    requireFleetRole(caller, "ADMIN");
    const registration = await registrationOf(db, registrationId);
    if (registration.lifecycle !== "ACTIVE")
      throw refusal("WRONG_STATE", "target", `Registration ${registration.name} is removed, or is being removed.`);
    const clusters = await listGuardCandidates(db, scope, { registrationId });
    return { subject: `registration/${registration.name}`, registrations: [registration], clusters };
  }
  const cluster = clusterId === null ? null : await requireCluster(db, caller, "ADMIN", clusterId, "target");
  if (cluster) requireActive(cluster, "target");
  const clusters = await listGuardCandidates(db, scope, cluster ? { ids: [cluster.id] } : { selector });
  const subject = cluster ? `cluster/${qualifiedName(cluster)}` : `clusters/${formatSelector(selector ?? undefined)}`;
  if (clusters.length === 0)
    throw refusal("NOT_FOUND", "target", "No cluster that you administer matches the selector.");
  const registrations: RegistrationView[] = [];
  for (const id of [...new Set(clusters.map((each) => each.registrationId))].sort((a, b) => a - b))
    registrations.push(await registrationOf(db, id));
  return { subject, registrations, clusters };
}

/** Leaves out those whose provider cannot be guarded, and refuses if that is all of them. */
function guardable({ subject, registrations, clusters }: Chosen): Chosen & { skipped: string[] } {
  const usable = registrations.filter(({ provider }) => unsupportedReason(provider) === null);
  const others = registrations.filter((registration) => !usable.includes(registration));
  const skipped = [...new Set(others.map(({ provider }) => provider))].map((provider) => {
    const names = others.flatMap((each) => (each.provider === provider ? each.name : []));
    return `${listed(names)} cannot be guarded. ${unsupportedReason(provider)}`;
  });
  if (usable.length === 0) throw new Refusal(skipped.map((message) => ({ code: "REFUSED", field: "target", message })));
  const ids = new Set(usable.map(({ id }) => id));
  return {
    subject,
    registrations: usable,
    clusters: clusters.filter(({ registrationId }) => ids.has(registrationId)),
    skipped,
  };
}

async function write(
  tx: Db,
  { registrationId }: GuardTarget,
  chosen: Omit<Chosen, "subject">,
  on: boolean,
): Promise<void> {
  for (const { id } of chosen.registrations) await lockRegistrations(tx, id);
  if (registrationId !== null) return setRegistrationGuard(tx, registrationId, on);
  await setClusterGuards(
    tx,
    chosen.clusters.map(({ id }) => id),
    on,
  );
}

/** A trial covers the whole registration, so what it says may name clusters that the caller may not see. */
function withoutDetails(error: unknown): unknown {
  if (!(error instanceof Refusal) || error.userErrors.every(({ field }) => field === "allowNoWatchdog")) return error;
  return refusal("REFUSED", null, "The stored credentials failed a trial for guard. A fleet-wide admin can see why.");
}

function about(clusters: GuardCandidate[], what: string): string[] {
  return clusters.length === 0
    ? []
    : [
        `These clusters ${what}: ${listed(
          clusters.map(({ name }) => name),
          10,
        )}.`,
      ];
}

function observingWarnings(clusters: GuardCandidate[], registration: RegistrationView | undefined): string[] {
  const observed = clusters.filter(({ mode }) => mode === "OBSERVE");
  if (observed.length === 0 && (clusters.length > 0 || registration?.mode !== "OBSERVE")) return [];
  const subject = registration ? `registration ${registration.name}` : "cluster NAME";
  const where = observed.length === clusters.length ? "" : ` in ${counted(observed.length, "cluster")}`;
  return [
    `Nothing is paused yet${where}: guard does not act in observe mode. It begins with "fleetmedic mode ${subject} enforce", or approve.`,
  ];
}

function announce(effects: Effects, subject: string, setting: string, input: GuardInput, details: object): void {
  const { clusterId } = input.target;
  effects.audit({ subject, clusterId, reason: optionalText(input.reason, "reason"), details });
  effects.bump("clusters");
  effects.emit({
    type: "GUARD_CHANGED",
    message: `Guard was turned ${setting} for ${subject} by ${effects.actor}.`,
    clusterId,
  });
}

import { z } from "zod";
import { allowedCommands, type RolloutCommand } from "../../core/rollout/commands.ts";
import { shareDone } from "../../core/rollout/progress.ts";
import type { Member, MemberState, Rollout, RolloutRecords } from "../../core/rollout/model.ts";
import {
  listRolloutHeads,
  loadRollouts,
  type RolloutFilter,
  type RolloutHead,
  type StoredRollout,
} from "../../store/rollouts.ts";
import type { Scope } from "../../store/scope.ts";
import type { Filter } from "../../store/sql.ts";
import { clustersInScope } from "../../store/cluster-statuses.ts";
import { type ChangeContext, type ReadContext, readerOf, requireRole, scopeOf } from "../caller.ts";
import { followChanges } from "../follow-changes.ts";
import { instantKey, type Page, type PageArguments, pageOfList, readPage } from "../paging.ts";
import { confines } from "../scope.ts";

/** A rollout's counts, waves and halts cover all its clusters, so a caller sees the whole of it or nothing. */
export function confinesRollout(scope: Scope, { reach }: RolloutHead): boolean {
  return reach.every((selector) => confines(scope, selector));
}

async function visibleHeads(context: ReadContext, filter: RolloutFilter): Promise<RolloutHead[]> {
  const scope = requireRole(context.caller, "VIEWER");
  return (await listRolloutHeads(context.database, filter)).filter((head) => confinesRollout(scope, head));
}

export async function viewerCommands(context: ReadContext, rollout: Rollout): Promise<RolloutCommand["kind"][]> {
  const scope = scopeOf(context.caller, "OPERATOR");
  const heads = scope.kind === "fleet" ? [] : await listRolloutHeads(context.database, { ids: [rollout.id] });
  return heads.every((head) => confinesRollout(scope, head)) ? allowedCommands(rollout) : [];
}

export async function findRollout(context: ReadContext, id: string): Promise<StoredRollout | null> {
  const heads = await visibleHeads(context, { ids: [id] });
  return heads.length === 0 ? null : ((await loadRollouts(context.database, [id]))[0] ?? null);
}

export async function listRollouts(
  context: ReadContext,
  { policy, states, ...page }: RolloutFilter & PageArguments,
): Promise<Page<RolloutRecords>> {
  const heads = await visibleHeads(context, { policy, states });
  return readPage<RolloutRecords, [number, string]>(page, {
    key: z.tuple([instantKey, z.string()]),
    keyOf: ({ rollout }) => [rollout.startedAt, rollout.id],
    read: (after, limit) => {
      const later = heads.filter(
        ({ startedAt, id }) => !after || startedAt < after[0] || (startedAt === after[0] && id < after[1]),
      );
      return loadRollouts(
        context.database,
        later.slice(0, limit).map(({ id }) => id),
      );
    },
    count: async () => heads.length,
  });
}

export function followRollout(context: ChangeContext, id: string): Promise<AsyncIterableIterator<StoredRollout>> {
  return followChanges(context, {
    noun: "rollout",
    read: () => findRollout(context, id),
    markOf: (stored) => `${stored.revision} ${shareDone(stored, context.now())}`,
    hasEnded: ({ rollout }) => rollout.endedAt !== null,
  });
}

function isTroubled({ problem, haltedWith, condemned, losing, undecided }: Member): boolean {
  return Boolean(problem ?? haltedWith) || condemned.length + losing.length + undecided.length > 0;
}

/** A cluster's labels can take it out of the caller's scope after it has joined. */
export async function listMembers(
  context: ReadContext,
  { members }: RolloutRecords,
  {
    states,
    wave,
    troubled,
    ...page
  }: Filter<{ states: MemberState[]; wave: number; troubled: boolean }> & PageArguments,
): Promise<Page<Member>> {
  const scope = requireRole(context.caller, "VIEWER");
  const visible = scope.kind === "fleet" ? null : await clustersInScope(readerOf(context), scope);
  // Padded, so that c2 comes before c10.
  const keyOf = (member: Member): string =>
    `${member.clusterName.replace(/\d+/g, (digits) => digits.padStart(12, "0"))} ${member.clusterId}`;
  const listed = members
    .filter((member) => (states?.includes(member.state) ?? true) && (visible?.has(member.clusterId) ?? true))
    .filter((member) => wave === null || wave === undefined || member.wave === wave - 1)
    .filter((member) => troubled === null || troubled === undefined || isTroubled(member) === troubled);
  return pageOfList(page, listed, keyOf);
}

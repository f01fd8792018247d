import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Instant, LabelSelector } from "../../core/model/basics.ts";
import type { ReplayFinding } from "../../core/replay/model.ts";
import {
  countFindings,
  countOpenReplays,
  type FindingFilter,
  findStoredReplay,
  insertReplay,
  listFindings,
  listStoredReplays,
  markCancelled,
  type ReplayRequest,
  type StoredReplay,
} from "../../store/replays.ts";
import type { Scope } from "../../store/scope.ts";
import type { Filter } from "../../store/sql.ts";
import { type ChangeContext, type ReadContext, readerOf, requireRole, scopeOf } from "../caller.ts";
import type { Backend } from "../context.ts";
import { type ChangeOptions, change } from "../change.ts";
import { RequestError, refusal } from "../errors.ts";
import { followChanges } from "../follow-changes.ts";
import { atLeast } from "../inputs.ts";
import { type Page, type PageArguments, pageOfList, readPage } from "../paging.ts";
import { type DraftsInput, readDraftVersions } from "../previews/drafts.ts";
import { confines } from "../scope.ts";
import { queueReplay } from "./queue.ts";

export type ReplayInput = DraftsInput &
  ChangeOptions & { fromAt: Instant } & Filter<{
    toAt: Instant;
    clusterSelector: LabelSelector;
    replacementSeconds: number;
  }>;

const MAX_OPEN_PER_CALLER = 10;

/** A replay's totals cover whatever its author could reach, so a reader must reach no less. */
function isWithin(scope: Scope, { request }: StoredReplay): boolean {
  const reach = request.scope.kind === "fleet" ? [undefined] : request.scope.selectors;
  return reach.every((selector) => confines(scope, selector));
}

export async function startReplay(
  context: ChangeContext & Pick<Backend, "log">,
  input: ReplayInput,
): Promise<{ replay: StoredReplay | null }> {
  const request = await readRequest(context, input);
  const { id } = await change(context, "replayStart", input, async (tx, effects) => {
    const startedBy = context.caller.name;
    if ((await countOpenReplays(tx, startedBy)) >= MAX_OPEN_PER_CALLER) {
      throw refusal(
        "REFUSED",
        null,
        `You have ${MAX_OPEN_PER_CALLER} replays waiting or running. Wait for one, or cancel it.`,
      );
    }
    const id = randomUUID();
    await insertReplay(tx, { id, request, startedBy, createdAt: context.now() });
    effects.audit({ subject: `replay/${id}`, details: { policies: request.drafts.map(({ name }) => name) } });
    return { id };
  });
  await queueReplay(context, id);
  return { replay: await findReplay(context, id) };
}

async function readRequest(context: ReadContext, input: ReplayInput): Promise<ReplayRequest> {
  const scope = requireRole(context.caller, "VIEWER");
  const { drafts, retired = [] } = await readDraftVersions(context, input);
  if (drafts.length + retired.length === 0)
    throw refusal("INVALID", "files", "The files hold no HealthPolicy to replay.");
  const { fromAt } = input;
  const toAt = Math.min(input.toAt ?? Infinity, context.now());
  if (fromAt < 0) throw refusal("INVALID", "fromAt", "The range cannot start before 1970.");
  if (fromAt >= toAt) throw refusal("INVALID", "fromAt", "The range must start before it ends, and in the past.");
  const replacementSeconds = atLeast(1, input.replacementSeconds ?? 300, "replacementSeconds");
  return { drafts, retired, fromAt, toAt, clusterSelector: input.clusterSelector ?? null, replacementSeconds, scope };
}

export async function cancelReplay(context: ChangeContext, id: string): Promise<{ replay: StoredReplay | null }> {
  const scope = requireRole(context.caller, "VIEWER");
  await change(context, "replayCancel", {}, async (tx, effects) => {
    const replay = await findStoredReplay(tx, id);
    if (!replay || !isWithin(scope, replay)) throw refusal("NOT_FOUND", "id", "There is no such replay.");
    if (replay.startedBy !== context.caller.name && !isWithin(scopeOf(context.caller, "OPERATOR"), replay)) {
      throw new RequestError("FORBIDDEN", "Cancelling someone else's replay needs the operator role on its clusters.");
    }
    if (!(await markCancelled(tx, id, context.now())))
      throw refusal("WRONG_STATE", "id", "The replay has already ended.");
    effects.audit({ subject: `replay/${id}` });
    effects.wake("rollouts");
  });
  return { replay: await findReplay(context, id) };
}

export async function findReplay(context: ReadContext, id: string): Promise<StoredReplay | null> {
  const scope = requireRole(context.caller, "VIEWER");
  const replay = await findStoredReplay(context.database, id);
  return replay && isWithin(scope, replay) ? replay : null;
}

const LAST_INSTANT = 1e15;

export async function listReplays(context: ReadContext, page: PageArguments): Promise<Page<StoredReplay>> {
  const scope = requireRole(context.caller, "VIEWER");
  const newestFirst = ({ createdAt, id }: StoredReplay): string => `${LAST_INSTANT - createdAt} ${id}`;
  const replays = (await listStoredReplays(context.database)).filter((replay) => isWithin(scope, replay));
  return pageOfList(
    page,
    replays.sort((a, b) => (newestFirst(a) < newestFirst(b) ? -1 : 1)),
    newestFirst,
  );
}

export function followReplay(context: ChangeContext, id: string): Promise<AsyncIterableIterator<StoredReplay>> {
  return followChanges(context, {
    noun: "replay",
    read: () => findReplay(context, id),
    markOf: ({ state, progress, summary }) => `${state} ${progress} ${summary.changes}`,
    hasEnded: ({ endedAt }) => endedAt !== null,
  });
}

export function readFindings<Finding extends ReplayFinding>(
  context: ReadContext,
  replay: StoredReplay,
  terms: Pick<FindingFilter, "outcomes" | "search"> & { kinds: readonly Finding["kind"][] },
  page: PageArguments,
): Promise<Page<Finding & { position: number }>> {
  const filter = { ...terms, replayId: replay.id, scope: requireRole(context.caller, "VIEWER") };
  return readPage(page, {
    key: z.int32(),
    keyOf: ({ position }) => position,
    read: (after, limit) => listFindings<Finding>(readerOf(context), filter, { after, limit }),
    count: () => countFindings(readerOf(context), filter),
  });
}

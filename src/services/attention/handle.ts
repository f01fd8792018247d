import type { Labels } from "../../core/model/basics.ts";
import {
  type Acknowledgement,
  type AttentionView,
  type Handling,
  readAttentionItem,
  recordHandling,
} from "../../store/alerts/attention.ts";
import { createReader } from "../../store/reader.ts";
import { type Caller, type ChangeContext, requireRole, scopeOf } from "../caller.ts";
import { type ChangeOptions, change } from "../change.ts";
import { RequestError, refusal } from "../errors.ts";
import { optionalText } from "../inputs.ts";
import { inScope } from "../scope.ts";

export interface HandlingInput extends ChangeOptions {
  id: number;
  reason?: string | null;
}

const LONGEST_SNOOZE_DAYS = 30;

/** `clusterLabels` are those of the item's cluster, and null for an item about the fleet. */
export function mayHandle(caller: Caller, clusterLabels: Labels | null): boolean {
  const scope = scopeOf(caller, "OPERATOR");
  return clusterLabels === null ? scope.kind === "fleet" : inScope(scope, clusterLabels);
}

export function acknowledgeItem(context: ChangeContext, input: HandlingInput): Promise<AttentionView> {
  return handle(context, "attentionAcknowledge", input, (acknowledgement) => ({ acknowledgement }));
}

export function snoozeItem(
  context: ChangeContext,
  input: HandlingInput & { durationSeconds: number },
): Promise<AttentionView> {
  return handle(context, "attentionSnooze", input, (signature) => {
    const { durationSeconds } = input;
    if (durationSeconds < 1 || durationSeconds > LONGEST_SNOOZE_DAYS * 86_400) {
      throw refusal("INVALID", "durationSeconds", `A snooze lasts from a second to ${LONGEST_SNOOZE_DAYS} days.`);
    }
    return { snooze: { ...signature, untilAt: signature.at + durationSeconds * 1000 } };
  });
}

export function reopenItem(context: ChangeContext, input: HandlingInput): Promise<AttentionView> {
  return handle(context, "attentionReopen", input, () => ({ acknowledgement: null, snooze: null }));
}

function handle(
  context: ChangeContext,
  action: string,
  input: HandlingInput,
  handlingBy: (signature: Acknowledgement) => Handling,
): Promise<AttentionView> {
  const { caller } = context;
  const operated = requireRole(caller, "OPERATOR");
  const reason = optionalText(input.reason, "reason");
  return change(context, action, input, async (tx, effects) => {
    const now = effects.now();
    const handling = handlingBy({ actor: caller.name, at: now, reason });
    const item = await readAttentionItem(createReader(tx), scopeOf(caller, "VIEWER"), input.id, now);
    if (item === null) throw refusal("NOT_FOUND", "id", `There is no item ${input.id}. Its cause may have ended.`);
    if ((await readAttentionItem(createReader(tx), operated, input.id, now)) === null) {
      const subject = item.clusterId === null ? "the whole fleet" : "its cluster";
      throw new RequestError("FORBIDDEN", `This needs the operator role on ${subject}, which ${caller.name} lacks.`);
    }
    if (!(await recordHandling(tx, operated, item, handling))) {
      throw refusal("WRONG_STATE", "id", `The item ${input.id} has just ended or changed. List it again.`);
    }
    const untilAt = handling.snooze ? new Date(handling.snooze.untilAt).toISOString() : undefined;
    const details = { alert: item.name, key: item.key, message: item.message, untilAt };
    effects.audit({ subject: `attention/${item.id}`, clusterId: item.clusterId, reason, details });
    return { ...item, ...handling };
  });
}

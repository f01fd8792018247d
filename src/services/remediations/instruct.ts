import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { OVERRIDABLE_HOLD_CODES } from "../../core/brakes/index.ts";
import { isInForce, isOverriddenById } from "../../core/brakes/operator-hold.ts";
import { whyNotCancellable } from "../../core/cancellation.ts";
import type { Instruction } from "../../core/model/remediation.ts";
import type { HoldCode } from "../../core/model/verdict.ts";
import { inWords } from "../../core/words.ts";
import type { ClusterView } from "../../store/cluster-reads.ts";
import type { Db } from "../../store/database.ts";
import { type StoredInstruction, insertInstruction } from "../../store/instructions.ts";
import type { MachineKey } from "../../store/machine-reads.ts";
import { createReader } from "../../store/reader.ts";
import { type RemediationView, readRemediations } from "../../store/remediation-reads.ts";
import { loadFleetRules, rulesFor } from "../../store/rules.ts";
import { type Caller, type ChangeContext, type ReadContext, requireRole, scopeOf } from "../caller.ts";
import { type ChangeOptions, change } from "../change.ts";
import { requireCluster, requireActive } from "../clusters/require.ts";
import { refusal } from "../errors.ts";
import { optionalText, requireText } from "../inputs.ts";
import { requireMachine } from "../machines/require.ts";
import { mayOverride } from "./overrides.ts";
import { findInstruction } from "./read.ts";

// Only a cluster's owner writes its repairs, so a person's wish is stored for it as an instruction. What is checked
// here is only what is certain without the owner, which judges again before it follows.

type Input = ChangeOptions & { reason?: string | null };

export interface InstructionOutcome {
  /** Null for a dry run. */
  instruction: StoredInstruction | null;
  remediationId: string | null;
}

interface Order {
  cluster: ClusterView;
  machineName: string;
  instruction: Instruction;
}

const ANSWER_WAIT_MS = 5000;
const ANSWER_POLL_MS = 50;
const ACTIONS = { APPROVE: "remediationApprove", REJECT: "remediationReject", CANCEL: "remediationCancel" };

export async function answerRemediation(
  context: ChangeContext,
  kind: keyof typeof ACTIONS,
  input: Input & { id: string },
): Promise<InstructionOutcome> {
  const giveUpAt = performance.now() + ANSWER_WAIT_MS;
  const outcome = await instruct(context, ACTIONS[kind], input, async (tx) => {
    const remediation = await remediationOf(tx, context.caller, input.id);
    const { id, clusterId, machineName, state, closedAt } = remediation;
    const cluster = await requireCluster(tx, context.caller, "OPERATOR", clusterId, "id");
    if (closedAt !== null)
      throw refusal("WRONG_STATE", "id", `The repair of ${machineName} has closed as ${inWords(state)}.`);
    if (kind !== "CANCEL" && state !== "PROPOSED") {
      throw refusal("WRONG_STATE", "id", `The repair of ${machineName} has started, so it can only be cancelled.`);
    }
    if (kind === "APPROVE") requireAttended(cluster, "id");
    const obstacle = kind === "CANCEL" ? whyNotCancellable(remediation) : null;
    if (obstacle !== null) throw refusal("WRONG_STATE", "id", obstacle);
    return { cluster, machineName, instruction: { ...signed(context.caller, input), kind, remediationId: id } };
  });
  if (kind !== "CANCEL" || outcome.instruction?.state !== "FOLLOWED") return outcome;
  // Only the write that takes the marks back shows whether the owner was quicker.
  const read = (): Promise<RemediationView> => remediationOf(context.database, context.caller, input.id);
  const repair = await awaitChange(read, ({ state }) => state === "WITHDRAWING", giveUpAt);
  const failure = repair.state === "FAILED" ? repair.message : whyNotCancellable(repair);
  if (failure !== null) throw refusal("REFUSED", "id", failure);
  return outcome;
}

async function remediationOf(db: Db, caller: Caller, id: string): Promise<RemediationView> {
  const [remediation] = await readRemediations(createReader(db), scopeOf(caller, "VIEWER"), { ids: [id] });
  if (!remediation) throw refusal("NOT_FOUND", "id", "There is no such repair.");
  return remediation;
}

export function requestRemediation(
  context: ChangeContext,
  input: Input & { machine: MachineKey; overrides?: HoldCode[] | null },
): Promise<InstructionOutcome> {
  const overrides = [...new Set(input.overrides)];
  const role = overrides.length > 0 ? "ADMIN" : "OPERATOR";
  requireRole(context.caller, role);
  return instruct(context, "remediationRequest", input, async (tx) => {
    requireText(input.reason, "reason");
    const { cluster, name, uid } = await requireMachine(tx, context.caller, role, input.machine);
    const fixed = overrides.find((code) => !OVERRIDABLE_HOLD_CODES.includes(code));
    if (fixed) throw refusal("INVALID", "overrides", `The brake “${inWords(fixed)}” cannot be overridden.`);
    if (!overrides.every((code) => mayOverride(context.caller, cluster.labels, code))) {
      throw refusal(
        "REFUSED",
        "overrides",
        "Budgets and holds may span the fleet, so overriding one takes a fleet-wide admin.",
      );
    }
    if (cluster.mode === "OBSERVE") {
      throw refusal(
        "WRONG_STATE",
        "machineId",
        `Cluster ${cluster.name} is in observe mode, so nothing is written to it.`,
      );
    }
    requireAttended(cluster, "machineId");
    // Named now, since a hold that is placed before the worker reads this is not one that the admin has seen.
    const holds = rulesFor(await loadFleetRules(tx), cluster).holds.filter((hold) => isInForce(hold, context.now()));
    const covered = overrides.some(isOverriddenById) ? { holdIds: holds.map(({ id }) => id) } : {};
    return {
      cluster,
      machineName: name,
      instruction: { ...signed(context.caller, input), kind: "REQUEST", machineUid: uid, overrides, ...covered },
    };
  });
}

export function resetChain(
  context: ChangeContext,
  input: Input & { machine: MachineKey },
): Promise<InstructionOutcome> {
  return instruct(context, "chainReset", input, async (tx) => {
    const { cluster, name, uid } = await requireMachine(tx, context.caller, "OPERATOR", input.machine);
    requireAttended(cluster, "machineId");
    return {
      cluster,
      machineName: name,
      instruction: { ...signed(context.caller, input), kind: "RESET_CHAIN", machineUid: uid },
    };
  });
}

function signed(caller: Caller, input: Input): Pick<Instruction, "id" | "actor" | "reason"> {
  return { id: randomUUID(), actor: caller.name, reason: optionalText(input.reason, "reason") ?? "" };
}

/** An instruction to repair must not be queued for a worker that starts days later. One to stop may be. */
function requireAttended(cluster: ClusterView, field: string): void {
  requireActive(cluster, field);
  if (cluster.connectionState !== "UNATTENDED") return;
  throw refusal("WRONG_STATE", field, `No worker is watching cluster ${cluster.name}. Start one, and try again.`);
}

async function instruct(
  context: ChangeContext,
  action: string,
  input: Input,
  prepare: (tx: Db) => Promise<Order>,
): Promise<InstructionOutcome> {
  requireRole(context.caller, "OPERATOR");
  const instruction = await change(context, action, input, async (tx, effects) => {
    const { cluster, machineName, instruction: given } = await prepare(tx);
    const { id, actor: _actor, reason, kind: _kind, ...details } = given;
    await insertInstruction(tx, cluster.id, given);
    effects.audit({
      subject: `machine/${machineName}`,
      clusterId: cluster.id,
      reason: reason || null,
      details: { ...details, instruction: id },
    });
    effects.wake("workers");
    return given;
  });
  const stored = input.dryRun ? null : await awaitAnswer(context, instruction.id);
  const named = "remediationId" in instruction ? instruction.remediationId : null;
  return { instruction: stored, remediationId: stored?.remediationId ?? named };
}

function awaitAnswer(context: ReadContext, id: string): Promise<StoredInstruction | null> {
  const read = (): Promise<StoredInstruction | null> => findInstruction(context, id);
  return awaitChange(read, (instruction) => instruction?.state === "WAITING", performance.now() + ANSWER_WAIT_MS);
}

async function awaitChange<T>(read: () => Promise<T>, isPending: (value: T) => boolean, giveUpAt: number): Promise<T> {
  for (let pauseMs = ANSWER_POLL_MS; ; pauseMs *= 1.3) {
    const value = await read();
    if (!isPending(value) || performance.now() >= giveUpAt) return value;
    await sleep(Math.min(pauseMs, giveUpAt - performance.now()));
  }
}

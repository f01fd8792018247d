import type { Labels, Mode } from "../../core/model/basics.ts";
import { listed } from "../../core/words.ts";
import type { ObservationMethod } from "../../providers/contract.ts";
import type { Db } from "../../store/database.ts";
import { createReader } from "../../store/reader.ts";
import { type RegistrationView, readRegistrations } from "../../store/registration-reads.ts";
import {
  insertRegistration,
  listOwnModes,
  lockRegistrations,
  type RegistrationSettings,
  readNeeds,
  readSealedAccess,
  startRemovingRegistration,
  updateRegistration,
} from "../../store/registrations.ts";
import type { Filter } from "../../store/sql.ts";
import { type ChangeContext, type CredentialsContext, requireFleetRole, requireRole } from "../caller.ts";
import type { Backend } from "../context.ts";
import { type ChangeOptions, change, type Effects, earlierResult } from "../change.ts";
import { uncheckedOnRemoval } from "../coverage/removal.ts";
import { refusal } from "../errors.ts";
import { type HandBackOptions, throughHandBack } from "../guard/hand-back.ts";
import { watchdogWarnings } from "../guard/watchdog.ts";
import { optionalText, requireName, requireVersion } from "../inputs.ts";
import { auditedCount, type GateOptions } from "../previews/gate.ts";
import { sealAccess } from "./access.ts";
import { writeSettings } from "./gated-settings.ts";
import {
  type CredentialsInput,
  checkedInterval,
  checkedNamespace,
  credentialsOf,
  editedLabels,
  type LabelsInput,
  orKept,
} from "./inputs.ts";
import { needsMore, storedAccess, probeTarget, type Usable } from "./probe.ts";
import { templateUses } from "./template-uses.ts";

type RegistrationInput = ChangeOptions &
  CredentialsInput &
  Filter<{ namespace: string; mode: Mode; method: ObservationMethod; pollIntervalSeconds: number; reason: string }>;

export type RegisterInput = RegistrationInput & { name: string; labels?: Labels | null };
export type RegistrationUpdateInput = RegistrationInput &
  GateOptions &
  HandBackOptions &
  LabelsInput & { id: number; expectedVersion?: number | null };
export type RemoveInput = ChangeOptions & HandBackOptions & Filter<{ force: boolean; reason: string }> & { id: number };

export interface RegistrationOutcome {
  registration: RegistrationView;
  warnings: string[];
}

const DEFAULT_POLL_INTERVAL_SECONDS = 60;

export async function registerCluster(context: CredentialsContext, input: RegisterInput): Promise<RegistrationOutcome> {
  requireFleetRole(context.caller, "ADMIN");
  const earlier = await earlierResult<RegistrationOutcome>(context, "clusterRegister", input);
  if (earlier) return earlier;
  const name = requireName(input.name, "name");
  const reason = optionalText(input.reason, "reason");
  const { cluster, machines } = credentialsOf(input);
  if (!cluster) throw refusal("INVALID", "kubeconfig", "Give a kubeconfig, or ask for in-cluster credentials.");
  const access = { cluster, machines };
  const settings = {
    namespace: checkedNamespace(input.namespace ?? null),
    mode: input.mode ?? "OBSERVE",
    labels: editedLabels({}, { setLabels: input.labels }, "labels"),
    method: input.method ?? "WATCH",
    pollIntervalSeconds: checkedInterval(input.pollIntervalSeconds ?? DEFAULT_POLL_INTERVAL_SECONDS),
  };
  await requireFreeName(context.database, name);
  const { provider, management, server, warnings } = await probeTarget(
    context.settings,
    { name, access, namespace: settings.namespace },
    settings,
  );

  return change(context, "clusterRegister", input, async (tx, effects) => {
    const fresh = { name, provider, management, server, ...settings };
    await lockRegistrations(tx, null);
    await requireFreeName(tx, name);
    await requireUnfollowed(tx, fresh);
    const id = await insertRegistration(tx, fresh, sealAccess(context.cipher, access));
    announce(effects, name, "was added", { reason, details: fresh });
    return { registration: await registrationOf(tx, id), warnings };
  });
}

export async function editRegistration(
  context: CredentialsContext,
  input: RegistrationUpdateInput,
): Promise<RegistrationOutcome> {
  requireFleetRole(context.caller, "ADMIN");
  const earlier = await earlierResult<RegistrationOutcome>(context, "registrationUpdate", input);
  if (earlier) return earlier;
  const reason = optionalText(input.reason, "reason");
  const trial = await probeEdit(context, active(await registrationOf(context.database, input.id)), input);

  return change(context, "registrationUpdate", input, async (tx, effects) => {
    await lockRegistrations(tx, input.id);
    const before = active(await registrationOf(tx, input.id));
    requireVersion(`Registration ${before.name}`, before.version, input.expectedVersion);
    if (trial && (await readSealedAccess(tx, input.id))?.version !== trial.accessVersion) {
      throw refusal("VERSION_CONFLICT", "id", "Its credentials were changed while these were being tried. Try again.");
    }
    const settings = { ...editedSettings(before, input), server: trial?.usable.server ?? before.server };
    if (trial?.sealedAccess) await requireUnfollowed(tx, { ...before, ...settings });
    const { condemnedCount, notices } = await writeSettings(tx, context, { registrationName: before.name }, input, () =>
      updateRegistration(tx, input.id, settings, trial?.sealedAccess ?? null),
    );
    const details = {
      before: editedSettings(before, {}),
      after: settings,
      newAccess: Boolean(trial?.sealedAccess),
      ...auditedCount(condemnedCount),
    };
    announce(effects, before.name, "was changed", { reason, details });
    const kept = input.mode ? await ownModeWarnings(tx, input.id) : [];
    const warnings = [...(trial?.usable.warnings ?? []), ...kept, ...notices];
    return { registration: await registrationOf(tx, input.id), warnings };
  });
}

async function ownModeWarnings(tx: Db, id: number): Promise<string[]> {
  const clusters = (await listOwnModes(tx, id)).map(
    ({ namespace, name, mode }) => `${namespace}/${name} (${mode.toLowerCase()})`,
  );
  return clusters.length === 0
    ? []
    : [`These clusters keep a mode of their own, until it is set to inherit: ${listed(clusters, 100)}.`];
}

export function removeRegistration(context: ChangeContext, input: RemoveInput): Promise<RegistrationOutcome> {
  requireFleetRole(context.caller, "ADMIN");
  return change(context, "registrationRemove", input, async (tx, effects) => {
    await lockRegistrations(tx, input.id);
    const { name, lifecycle } = await registrationOf(tx, input.id);
    if (lifecycle === "REMOVED") throw refusal("WRONG_STATE", "id", `Registration ${name} was removed already.`);
    const force = input.force ?? false;
    const { notices } = await throughHandBack(tx, { registrationNames: [name], now: context.now }, input, () =>
      startRemovingRegistration(tx, input.id, force),
    );
    announce(effects, name, "is being removed", {
      reason: optionalText(input.reason, "reason"),
      details: { force },
    });
    const unchecked = await uncheckedOnRemoval(tx, { registrationId: input.id });
    return {
      registration: await registrationOf(tx, input.id),
      warnings: [...unchecked, ...notices, ...removalWarnings(force)],
    };
  });
}

export async function checkRegistration(
  context: CredentialsContext,
  input: { id: number; mode?: Mode | null },
): Promise<RegistrationOutcome> {
  requireFleetRole(context.caller, "OPERATOR");
  const registration = await registrationOf(context.database, input.id);
  const { access } = await storedAccess(context, input.id);
  const needs = await readNeeds(context.database, registration);
  const { name, namespace, provider } = registration;
  const templates = await templateUses(context.database, requireRole(context.caller, "OPERATOR"), input.id);
  const { warnings } = await probeTarget(
    context.settings,
    { name, access, namespace, registeredAs: provider, templates },
    { ...needs, mode: input.mode ?? needs.mode },
  );
  return { registration, warnings: [...warnings, ...(await watchdogWarnings(context, registration, access))] };
}

export function removalWarnings(force: boolean): string[] {
  return force
    ? [
        "Marks, cordons and taints of ours stay where they are, and an owner may still act on a mark. A pause of guard's that cannot be lifted now is left to the watchdog.",
      ]
    : [];
}

export async function registrationOf(db: Db, id: number): Promise<RegistrationView> {
  const [registration] = await readRegistrations(createReader(db), { ids: [id] });
  if (!registration) throw refusal("NOT_FOUND", "id", "There is no such registration.");
  return registration;
}

function active(registration: RegistrationView): RegistrationView {
  if (registration.lifecycle === "ACTIVE") return registration;
  throw refusal("WRONG_STATE", "id", `Registration ${registration.name} is removed, or is being removed.`);
}

function editedSettings(before: RegistrationView, input: Omit<RegistrationUpdateInput, "id">): RegistrationSettings {
  return {
    server: before.server,
    namespace: checkedNamespace(orKept(input.namespace, before.namespace)),
    mode: input.mode ?? before.mode,
    labels: editedLabels(before.labels, input),
    method: input.method ?? before.method,
    pollIntervalSeconds: checkedInterval(input.pollIntervalSeconds ?? before.pollIntervalSeconds),
  };
}

interface ProbedEdit {
  usable: Usable;
  /** The version of the stored credentials that the trial started from. */
  accessVersion: number;
  /** Null if workers need not connect anew. */
  sealedAccess: string | null;
}

/** Null for an edit that needs nothing new of the cluster. */
async function probeEdit(
  context: Pick<Backend, "database" | "cipher" | "settings">,
  before: RegistrationView,
  input: RegistrationUpdateInput,
): Promise<ProbedEdit | null> {
  const { namespace, mode, method } = editedSettings(before, input);
  const given = credentialsOf(input);
  const reconnects = given.cluster !== null || given.machines !== null || namespace !== before.namespace;
  if (!reconnects && !needsMore(before, { mode, method })) return null;
  const stored = await storedAccess(context, before.id, given.cluster && { ...given, cluster: given.cluster });
  const access = {
    cluster: given.cluster ?? stored.access.cluster,
    machines: given.machines ?? stored.access.machines,
  };
  const needed = await readNeeds(context.database, { id: before.id, mode, method });
  const target = { name: before.name, access, namespace, registeredAs: before.provider };
  const usable = await probeTarget(context.settings, target, needed);
  if (usable.provider !== before.provider || usable.management !== before.management) {
    throw refusal(
      "UNSUPPORTED",
      "kubeconfig",
      `This is another kind of cluster than ${before.name} is. Register it under its own name.`,
    );
  }
  const sealedAccess = reconnects ? sealAccess(context.cipher, access) : null;
  return { usable, accessVersion: stored.version, sealedAccess };
}

async function requireFreeName(db: Db, name: string): Promise<void> {
  const [taken] = await readRegistrations(createReader(db), { name });
  if (!taken) return;
  const advice = taken.lifecycle === "ACTIVE" ? "Update it, or choose another name." : "It is still being removed.";
  throw refusal("ALREADY_EXISTS", "name", `A registration named ${name} exists. ${advice}`);
}

/** Two registrations of the same Machines would each repair them, and each spend its own `maxInFlight`. */
async function requireUnfollowed(
  tx: Db,
  wanted: Pick<RegistrationView, "name" | "server" | "namespace" | "management">,
): Promise<void> {
  const overlaps = (other: RegistrationView): boolean =>
    other.namespace === wanted.namespace ||
    (other.management === wanted.management && (other.namespace === null || wanted.namespace === null));
  const others = await readRegistrations(createReader(tx), { server: wanted.server });
  const twin = others.find((other) => other.name !== wanted.name && overlaps(other));
  if (!twin) return;
  const part = twin.namespace === null ? twin.server : `Namespace ${twin.namespace} of ${twin.server}`;
  throw refusal("ALREADY_EXISTS", "kubeconfig", `${part} is registered already, as ${twin.name}.`);
}

function announce(
  effects: Effects,
  name: string,
  what: string,
  record: { reason: string | null; details: object },
): void {
  effects.audit({ subject: `registration/${name}`, ...record });
  effects.bump("clusters");
  const message = `Registration ${name} ${what} by ${effects.actor}.`;
  effects.emit({ type: "CLUSTER_CHANGED", message, details: { registration: name } });
}

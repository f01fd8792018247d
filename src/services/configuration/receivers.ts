import { equal } from "../../core/equal.ts";
import type { Problem } from "../../manifests/problem.ts";
import { RECEIVER_FORMATS, type ReceiverSpec } from "../../manifests/schema/receiver.ts";
import type { Db } from "../../store/database.ts";
import { createReader } from "../../store/reader.ts";
import { listReceivers, lockReceiver, type Receiver, type ReceiverKind } from "../../store/receivers/receivers.ts";
import { type Caller, type CredentialsContext, scopeOf } from "../caller.ts";
import type { Effects } from "../change.ts";
import type { Cipher } from "../cipher.ts";
import type { UserError } from "../errors.ts";
import { nameErrors, requireVersion } from "../inputs.ts";
import { type Draft, errorAt, problemAt } from "../policies/drafts.ts";
import {
  addsTeamReceivers,
  mayManageReceiver,
  reachesReceiver,
  requireManagement,
  teamProblems,
} from "../receivers/access.ts";
import { addReceiver, dropReceiver, filterOf, replaceReceiver } from "../receivers/manage.ts";
import { readReceiverSecret } from "../receivers/secrets.ts";
import { FORMATS } from "../receivers/send.ts";
import { newSigningSecret, openTarget, type ReceiverTarget, sealTarget, targetProblems } from "../receivers/target.ts";
import { confines } from "../scope.ts";
import { changes, type Entry, type ManagedKind, type StoredObject } from "./entries.ts";

type Context = Pick<CredentialsContext, "caller" | "cipher" | "settings" | "now">;

interface StoredReceiver extends StoredObject<ReceiverSpec> {
  receiver: Receiver;
}

export type ReceiverEntry = Entry<ReceiverSpec, StoredReceiver>;

const KINDS: Record<ReceiverSpec["kind"], ReceiverKind> = {
  Webhook: "WEBHOOK",
  Slack: "SLACK",
  Alertmanager: "ALERTMANAGER",
};

/** Without what only repeats a default, so that two specs of one meaning are equal. */
export function plainReceiverSpec({ filter, paused, ...rest }: ReceiverSpec): ReceiverSpec {
  return { ...rest, ...(filter && Object.keys(filter).length > 0 && { filter }), ...(paused && { paused }) };
}

/** An address that was given by hand may be a secret, so the spec then has neither `url` nor `secretRef`. */
export function receiverSpecOf({ kind, declaredTarget, filter, paused }: Receiver): ReceiverSpec {
  const { types, severities, clusterSelector } = filter;
  return plainReceiverSpec({
    kind: RECEIVER_FORMATS.find((word) => KINDS[word] === kind) ?? "Webhook",
    ...declaredTarget,
    filter: { ...(types && { types }), ...(severities && { severities }), ...(clusterSelector && { clusterSelector }) },
    paused,
  });
}

const mayStore = (caller: Caller, { filter }: ReceiverSpec): boolean =>
  confines(scopeOf(caller, "OPERATOR"), filter?.clusterSelector);

export const RECEIVERS: ManagedKind<ReceiverSpec, StoredReceiver> = {
  kind: "Receiver",
  role: "OPERATOR",
  selectorField: "spec.filter.clusterSelector",
  mayStore,
  async load(db, caller) {
    return new Map(
      (await listReceivers(createReader(db))).map((receiver) => {
        const spec = receiverSpecOf(receiver);
        const readable = reachesReceiver(caller, "VIEWER", receiver);
        return [
          receiver.name,
          { spec, version: receiver.version, readable, editable: mayManageReceiver(caller, receiver), receiver },
        ];
      }),
    );
  },
};

export interface ReceiversPlan {
  entries: ReceiverEntry[];
  /** By name. These are secrets, and must not reach a result. */
  targets: Map<string, ReceiverTarget>;
  errors: UserError[];
  warnings: Problem[];
}

/** Reads the secret of each receiver that the caller may change, and so notices one that was rotated. */
export async function planReceivers(db: Db, context: Context, given: readonly ReceiverEntry[]): Promise<ReceiversPlan> {
  const plan: ReceiversPlan = { entries: [], targets: new Map(), errors: [], warnings: [] };
  const all = given.length === 0 ? [] : [...(await RECEIVERS.load(db, context.caller, [])).values()];
  const othersSecrets = new Set(all.flatMap(({ editable, spec }) => (editable ? [] : (spec.secretRef?.name ?? []))));
  for (const entry of given) {
    const { name, draft, stored } = entry;
    if (stored?.readable && changes(entry)) requireManagement(context.caller, stored.receiver);
    if (draft === null || !mayStore(context.caller, draft.spec) || stored?.editable === false) {
      plan.entries.push(entry);
      continue;
    }
    const teamOwned = stored?.receiver.teamOwned ?? addsTeamReceivers(context.caller, context.settings);
    const found = await targetOf(context, draft, othersSecrets);
    plan.errors.push(
      ...nameErrors(name, "name").map(({ message }) => errorAt("INVALID", draft, "metadata.name", message)),
    );
    if (stored && stored.spec.kind !== draft.spec.kind) {
      const message = `Receiver ${name} is of the kind ${stored.spec.kind}, which cannot change.`;
      plan.errors.push(errorAt("REFUSED", draft, "spec.kind", message, "Give the new one another name."));
    }
    if ("code" in found) {
      plan.errors.push(found);
      plan.entries.push(entry);
      continue;
    }
    const old = stored && openIfPossible(context.cipher, stored.receiver);
    const { signed } = FORMATS[KINDS[draft.spec.kind]];
    const signingSecret = signed ? (found.signingSecret ?? old?.signingSecret ?? newSigningSecret()) : null;
    const target = { ...found, signingSecret };
    const rotated = !entry.differs && !equal(old, target);
    if (teamOwned && (entry.differs || rotated)) plan.errors.push(...teamErrors(context, draft, target));
    if (rotated)
      plan.warnings.push(problemAt(draft, null, `The secret of Receiver ${name} has changed, and is read again.`));
    if (signed && found.signingSecret === null && !old?.signingSecret) {
      const fix = `To verify its requests, add one to the secret, or run "fleetmedic receiver update ${name} --rotate-secret".`;
      plan.warnings.push(problemAt(draft, "spec.secretRef", "has no signingSecret, so one is made and not shown", fix));
    }
    plan.targets.set(name, target);
    plan.entries.push({ ...entry, differs: entry.differs || rotated });
  }
  return plan;
}

async function targetOf(
  { settings }: Context,
  draft: Draft<ReceiverSpec>,
  othersSecrets: ReadonlySet<string>,
): Promise<ReceiverTarget | UserError> {
  const { url = "", secretRef } = draft.spec;
  if (secretRef === undefined) {
    const target = { url, authorization: null, signingSecret: null };
    const [problem] = targetProblems(target);
    return problem ? errorAt("INVALID", draft, "spec.url", problem.message) : target;
  }
  const refuse = (problem: string, fix: string): UserError =>
    errorAt("INVALID", draft, "spec.secretRef.name", `The secret ${secretRef.name} ${problem}.`, fix);
  if (othersSecrets.has(secretRef.name))
    return refuse("is that of a receiver which you may not change", "Use another.");
  const read = await readReceiverSecret(settings.receiverSecretsDir, secretRef.name);
  return "problem" in read
    ? refuse(read.problem, "A secret is a folder in the server's FLEETMEDIC_RECEIVER_SECRETS_DIR.")
    : read;
}

function teamErrors({ caller, settings }: Context, draft: Draft<ReceiverSpec>, { url }: ReceiverTarget): UserError[] {
  const { filter, secretRef } = draft.spec;
  return teamProblems(caller, settings.teamReceiverHosts, url, filterOf(filter)).map(({ code, field, message, fix }) =>
    // The usual message would give away the secret's host.
    field === "url" && secretRef
      ? errorAt(
          code,
          draft,
          "spec.secretRef.name",
          `The secret ${secretRef.name} is for a host outside FLEETMEDIC_TEAM_RECEIVER_HOSTS.`,
        )
      : errorAt(code, draft, `spec.${field}`, message, fix),
  );
}

/** A target whose key is lost is replaced whole. */
function openIfPossible(cipher: Cipher, receiver: Receiver): ReceiverTarget | null {
  try {
    return openTarget(cipher, receiver);
  } catch {
    return null;
  }
}

export async function storeReceivers(tx: Db, context: Context, effects: Effects, plan: ReceiversPlan): Promise<void> {
  const { caller, cipher } = context;
  const changed = plan.entries.filter(({ differs }) => differs).toSorted((a, b) => (a.name < b.name ? -1 : 1));
  for (const { name, draft, stored } of changed) {
    const present = await lockReceiver(tx, { name });
    requireVersion(`Receiver ${name}`, present?.version ?? 0, stored?.version ?? 0);
    const target = plan.targets.get(name);
    if (draft && target) {
      const { kind, url, secretRef, filter, paused = false } = draft.spec;
      const declaredTarget = secretRef ? { secretRef } : { url };
      const settings = { ...sealTarget(cipher, target), declaredTarget, filter: filterOf(filter), paused };
      if (present) await replaceReceiver(tx, caller, effects, present, settings);
      else {
        const teamOwned = addsTeamReceivers(caller, context.settings);
        await addReceiver(tx, caller, effects, { name, kind: KINDS[kind], teamOwned, ...settings });
      }
    } else if (draft === null && present) await dropReceiver(tx, effects, present);
  }
}

import type { ClusterModeSpec } from "../../core/cluster-mode.ts";
import type { BudgetSpec, PolicySpec } from "../../core/model/policy.ts";
import type { Manifest } from "../../manifests/manifest.ts";
import type { Problem } from "../../manifests/problem.ts";
import { readManifests } from "../../manifests/read.ts";
import type { ReceiverSpec } from "../../manifests/schema/receiver.ts";
import type { RolloutSpec } from "../../manifests/schema/rollout.ts";
import type { ManifestExtras } from "../../store/manifest-records.ts";
import type { Caller } from "../caller.ts";
import { Refusal, type UserError } from "../errors.ts";
import { requestThreads } from "../threads/pool.ts";

export interface Draft<Spec> {
  name: string;
  spec: Spec;
  file: string | null;
  line: number | null;
  /** Absent for a draft that comes from no manifest. */
  extras?: ManifestExtras;
}

export interface PolicyDraft extends Draft<PolicySpec> {
  /** Made from another system's check, so nobody chose its name with our other policies in mind. */
  imported: boolean;
}

export type BudgetDraft = Draft<BudgetSpec>;

export interface Drafts {
  policies: PolicyDraft[];
  budgets: BudgetDraft[];
  receivers: Draft<ReceiverSpec>[];
  clusterModes: Draft<ClusterModeSpec>[];
  warnings: Problem[];
}

export const NO_DRAFTS: Drafts = { policies: [], budgets: [], receivers: [], clusterModes: [], warnings: [] };

export interface ManifestInput {
  files: readonly { name: string; content: string }[];
  variables?: readonly { name: string; value: string }[] | null;
  scope?: { cluster?: string | null; namespace?: string | null; management?: string | null } | null;
}

/** Planning and storing each one takes the thread that also judges and repairs. */
const MAX_DRAFTS = 1000;

/** Throws a `Refusal` with every error in every file. */
export async function readDrafts(caller: Caller, { files, variables, scope }: ManifestInput): Promise<Drafts> {
  const task = { module: import.meta.url, run: parseDrafts, doing: "Reading the files" };
  const read = await requestThreads.run(caller.name, task, { files, variables, scope });
  if ("errors" in read) throw invalid(read.errors);
  return read;
}

/** Runs in a thread of the pool. */
export function parseDrafts({ files, variables, scope }: ManifestInput): Drafts | { errors: Problem[] } {
  const read = readManifests([...files], {
    variables: Object.fromEntries((variables ?? []).map(({ name, value }) => [name, value])),
    scope: Object.fromEntries(Object.entries(scope ?? {}).filter(([, value]) => value !== null)),
  });
  if (read.errors.length > 0) return { errors: read.errors };
  const count = read.origins.size;
  if (count > MAX_DRAFTS) {
    const message = `The files hold ${count} objects, and the limit is ${MAX_DRAFTS}`;
    return { errors: [{ file: null, line: null, field: "files", message, fix: "Apply them in several parts." }] };
  }
  function draftOf<Spec>(manifest: Manifest, spec: Spec, rollout: RolloutSpec | null = null): Draft<Spec> {
    const { file = null, line = null } = read.origins.get(manifest) ?? {};
    const { name, labels = {}, annotations = {} } = manifest.metadata;
    return { name, spec, file, line, extras: { labels, annotations, rollout } };
  }
  return {
    policies: read.policies.map((manifest) => {
      const { rollout, ...spec } = manifest.spec;
      return { ...draftOf(manifest, spec, rollout), imported: read.origins.get(manifest)?.kind !== manifest.kind };
    }),
    budgets: read.budgets.map((manifest) => draftOf(manifest, manifest.spec)),
    receivers: read.receivers.map((manifest) => draftOf(manifest, manifest.spec)),
    clusterModes: read.clusterModes.map((manifest) => draftOf(manifest, manifest.spec)),
    warnings: read.warnings,
  };
}

export function invalid(problems: readonly Problem[]): Refusal {
  return new Refusal(problems.map((problem) => ({ code: "INVALID", ...problem })));
}

export function problemAt(
  { file, line }: Draft<unknown>,
  field: string | null,
  message: string,
  fix: string | null = null,
): Problem {
  return { file, line, field, message, fix };
}

export function errorAt(code: UserError["code"], ...problem: Parameters<typeof problemAt>): UserError {
  return { code, ...problemAt(...problem) };
}

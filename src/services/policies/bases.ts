import { equal } from "../../core/equal.ts";
import { groupBy } from "../../core/lists.ts";
import type { PolicySpec, PolicyVersion } from "../../core/model/policy.ts";
import { writtenSpec } from "../../core/policy/lineage.ts";
import { resolvePolicies } from "../../core/policy/resolve.ts";
import { listed } from "../../core/words.ts";
import type { Problem } from "../../manifests/problem.ts";
import type { Db } from "../../store/database.ts";
import { findPolicies, type PolicyRecord, type VersionRecord } from "../../store/policies.ts";
import { listExtensions } from "../../store/policy-children.ts";
import { runningRollouts } from "../../store/rollouts.ts";
import type { Scope } from "../../store/scope.ts";
import { Refusal, type UserError } from "../errors.ts";
import { errorAt, type PolicyDraft, problemAt } from "./drafts.ts";
import { nativeBesideLocks } from "./native-beside-locks.ts";
import { confinesPolicy, extendableBy } from "./visibility.ts";

export interface ResolvedDrafts {
  /** The drafts with their bases' values in them, then a draft for each stored policy that they change as bases. */
  drafts: PolicyDraft[];
  stored: Map<string, PolicyRecord>;
  errors: UserError[];
  warnings: Problem[];
}

/** The stored version with this content, which an edit uses in place of making another. */
export function sameVersion(existing: PolicyRecord | null | undefined, spec: PolicySpec): VersionRecord | undefined {
  return [existing?.active, existing?.latest].find((version) => version && equal(version.spec, spec)) ?? undefined;
}

export function versionNumber(existing: PolicyRecord | null | undefined, spec: PolicySpec): number {
  return sameVersion(existing, spec)?.version ?? (existing?.latest.version ?? 0) + 1;
}

/**
 * A version holds its base's values, so that its number alone says how it judged. A change to a base is therefore a
 * new version of every policy beneath it, and each passes the checks, the gate and the waves that any edit does.
 */
export async function resolveDrafts(db: Db, scope: Scope, given: readonly PolicyDraft[]): Promise<ResolvedDrafts> {
  const names = new Set(given.map(({ name }) => name));
  const beneath = await descendantsOf(db, names);
  const baseNames = given.flatMap(({ spec }) => spec.extends ?? []).filter((name) => !names.has(name));
  const records = await findPolicies(db, [...new Set([...names, ...beneath, ...baseNames])]);
  const stored = new Map(records.map((policy) => [policy.name, policy]));
  const usable = await extendableBy(
    db,
    scope,
    baseNames.flatMap((name) => stored.get(name) ?? []),
  );
  const children = followers(given, beneath, stored);
  const { resolved, problems } = resolvePolicies([...given, ...children], {
    findBase: (name) => baseOf(usable.has(name) ? stored.get(name) : undefined),
    versionOf: (name, spec) => versionNumber(stored.get(name), spec),
  });
  const isChanged = (name: string): boolean => !equal(resolved.get(name)?.spec, stored.get(name)?.active?.spec);
  const result: ResolvedDrafts = { drafts: [], stored, errors: [], warnings: [] };
  const problemsOf = groupBy(problems, ({ name }) => name);
  for (const draft of [...given, ...children]) {
    const { name } = draft;
    const [existing, spec] = [stored.get(name), resolved.get(name)?.spec];
    if (!names.has(name) && existing) {
      // A rollout that was stopped part-way leaves a base and those beneath it pinned together.
      if (!isChanged(name) && !(existing.pinned && stored.get(draft.spec.extends ?? "")?.pinned)) continue;
      if (!confinesPolicy(scope, existing)) {
        const message = `A policy that you may not change extends HealthPolicy ${draft.spec.extends}.`;
        result.errors.push(errorAt("REFUSED", draft, "metadata.name", message, "Ask someone who may change both."));
        continue;
      }
    }
    // A base may lock what a child has long said, and the child must not be able to stand in its way.
    const standing = existing?.active && equal(writtenSpec(existing.active.spec), writtenSpec(draft.spec));
    for (const { field, message, fix, breach } of problemsOf.get(name) ?? []) {
      if (breach && standing) result.warnings.push(problemAt(draft, field, `${message} The lock applies.`, fix));
      else result.errors.push(errorAt(breach ? "REFUSED" : "INVALID", draft, field, message, fix));
    }
    if (spec) result.drafts.push({ ...draft, spec });
  }
  const changed = result.drafts.filter(({ name }) => isChanged(name));
  result.errors.push(
    ...(await nativeBesideLocks(db, changed, [...resolved.values()])),
    ...(await rolloutsInTheWay(db, given, beneath, stored, isChanged)),
  );
  return result;
}

function baseOf(policy: PolicyRecord | undefined): PolicyVersion | string {
  if (policy === undefined) return "does not exist, or is not one that you may read";
  if (policy.active === null) return policy.archivedAt === null ? "is not in force yet" : "is archived";
  const { name, version, spec } = policy.active;
  return { name, version, spec };
}

/** The stored policies beneath these, without these. */
async function descendantsOf(db: Db, names: ReadonlySet<string>): Promise<string[]> {
  const children = groupBy(await listExtensions(db), ({ base }) => base);
  const found = new Set(names);
  for (const base of found) for (const { name } of children.get(base) ?? []) found.add(name);
  return [...found].filter((name) => !names.has(name));
}

/** Drafts of those whose version in force stands on one of the given drafts. They are reported at that draft's file. */
function followers(
  given: readonly PolicyDraft[],
  beneath: readonly string[],
  stored: ReadonlyMap<string, PolicyRecord>,
): PolicyDraft[] {
  const active = beneath.flatMap((name) => stored.get(name)?.active ?? []);
  const children = groupBy(active, ({ spec }) => spec.extends);
  const all = [...given];
  for (const { name: base, file, line } of all) {
    for (const { name, spec } of children.get(base) ?? []) all.push({ name, spec, file, line, imported: false });
  }
  return all.slice(given.length);
}

/** A rollout ships versions that are resolved already, so a base and a policy beneath it cannot change apart. */
async function rolloutsInTheWay(
  db: Db,
  given: readonly PolicyDraft[],
  beneath: readonly string[],
  stored: ReadonlyMap<string, PolicyRecord>,
  isChanged: (name: string) => boolean,
): Promise<UserError[]> {
  const bases = given.flatMap(({ spec }) => spec.extends ?? []);
  if (bases.length + beneath.length === 0) return [];
  const rolling = new Set((await runningRollouts(db, [...bases, ...beneath])).map(({ policyName }) => policyName));
  const shippedOn = new Set(
    beneath.filter((name) => rolling.has(name)).map((name) => stored.get(name)?.latest.spec.extends),
  );
  const fix = "Wait for it to end, or abort it.";
  return given.flatMap((draft) => {
    const base = draft.spec.extends;
    if (!isChanged(draft.name)) return [];
    if (base !== undefined && rolling.has(base) && !given.some(({ name }) => name === base)) {
      return errorAt("WRONG_STATE", draft, "spec.extends", `A rollout of its base, ${base}, is under way.`, fix);
    }
    const touched = [draft.name, ...beneath].some((name) => shippedOn.has(name));
    const message = `A rollout of a policy that extends HealthPolicy ${draft.name} is under way.`;
    return touched ? errorAt("WRONG_STATE", draft, "metadata.name", message, fix) : [];
  });
}

/** A policy whose base was gone could never be applied again, or follow it. `restated` get another base in the same edit. */
export async function refuseOrphans(
  db: Db,
  scope: Scope,
  archived: readonly string[],
  restated: readonly string[] = [],
): Promise<void> {
  const left = (await listExtensions(db)).filter(({ name }) => !archived.includes(name) && !restated.includes(name));
  const concerned = left.filter(({ base }) => archived.includes(base)).map(({ name }) => name);
  if (concerned.length === 0) return;
  const rolling = new Set((await runningRollouts(db, concerned)).map(({ policyName }) => policyName));
  const children = groupBy(await findPolicies(db, concerned), ({ name, active, latest }) =>
    rolling.has(name) && archived.includes(latest.spec.extends ?? "") ? latest.spec.extends : active?.spec.extends,
  );
  const errors = archived.flatMap((base): UserError[] => {
    const names = (children.get(base) ?? []).map((child) =>
      confinesPolicy(scope, child) ? child.name : "a policy that you may not change",
    );
    if (names.length === 0) return [];
    const message = `HealthPolicy ${base} is the base of ${listed([...new Set(names)], 10)}.`;
    return [{ code: "REFUSED", field: "name", message, fix: "First archive those, or give them another base." }];
  });
  if (errors.length > 0) throw new Refusal(errors);
}

import { createHash } from "node:crypto";
import { groupBy } from "../core/lists.ts";
import {
  CLUSTER_LABEL,
  type LabelRequirement,
  type LabelSelector,
  type Labels,
  MANAGEMENT_LABEL,
  NAMESPACE_LABEL,
} from "../core/model/basics.ts";
import type { MirroredCheck } from "../core/model/facts.ts";
import { matchesSelector } from "../core/selector.ts";
import { CLUSTER_NAME_LABEL, CONTROL_PLANE_LABEL, TOPOLOGY_DEPLOYMENT_LABEL } from "./dialects/cluster-api.ts";
import { joinName } from "./dialects/dialect.ts";

// Turns the checks that clusters have of their own into as few policies as will select the very same Machines.

export interface AdoptedCluster {
  name: string;
  labels: Labels;
}

export interface OwnCheck<Cluster extends AdoptedCluster = AdoptedCluster> {
  cluster: Cluster;
  check: MirroredCheck;
}

/** One policy to be. Its rules and limits are those of any of its members. */
export interface MergedCheck {
  name: string;
  clusterSelector: LabelSelector;
  selector: LabelSelector;
  members: [OwnCheck, ...OwnCheck[]];
}

export interface MergeOptions {
  prefix: string;
  /** The widest selector that a policy for this cluster may have. */
  widestFor: (cluster: AdoptedCluster) => LabelSelector;
  /** Every cluster that a policy's selector must be tried against. */
  fleet: readonly AdoptedCluster[];
  takenNames: ReadonlySet<string>;
}

const IDENTITY = [MANAGEMENT_LABEL, NAMESPACE_LABEL, CLUSTER_LABEL];

/** A policy for one cluster alone. */
export function copyCheck(own: OwnCheck, prefix: string): MergedCheck {
  const { cluster, check } = own;
  // Cluster API names the checks of a topology after their cluster already.
  const name = check.name.startsWith(`${prefix}-`) ? joinName(check.name) : joinName(prefix, check.name);
  return { name, clusterSelector: naming([cluster]), selector: check.selector, members: [own] };
}

export function mergeChecks(checks: readonly OwnCheck[], options: MergeOptions): MergedCheck[] {
  const stems = new Set(checks.flatMap(({ cluster }) => stemsOf(cluster.name)));
  // A value such as "eu-west-md-0" could belong to the cluster "eu" as well as to "eu-west".
  const shapeOf = (own: OwnCheck): string =>
    shapeText(own, !stems.has(own.cluster.name)) + sortedText(options.widestFor(own.cluster));
  const taken = new Set(options.takenNames);
  return [...groupBy(checks, shapeOf)]
    .toSorted(([shapeA, a], [shapeB, b]) => b.length - a.length || (shapeA < shapeB ? -1 : 1))
    .flatMap(([shape, alike]) =>
      selectExactly(alike, options).flatMap(({ clusterSelector, members: [first, ...others], place }) => {
        if (first === undefined) return [];
        const plain = joinName(options.prefix, roleOf(first));
        const digest = createHash("sha256").update(`${shape}${place}`).digest("hex").slice(0, 6);
        const name = taken.has(plain) ? joinName(plain, digest) : plain;
        taken.add(name);
        const members: MergedCheck["members"] = [first, ...others];
        return { name, clusterSelector, selector: unitedSelector(members), members };
      }),
    );
}

/** The words of a selector that can start a name, as "prod" for `env=prod`. */
export function prefixFor({ matchLabels = {}, matchExpressions = [] }: LabelSelector): string {
  const wanted = matchExpressions.flatMap(({ operator, values = [] }) => (operator === "In" ? values : []));
  return joinName(...Object.values(matchLabels), ...wanted).slice(0, 63) || "adopted";
}

/** "a-b-c" has the stems "a" and "a-b". */
function stemsOf(name: string): string[] {
  return [...name.matchAll(/-/g)].map(({ index }) => name.slice(0, index));
}

/** Every Machine of a cluster carries that cluster's name, so a term that asks for it selects nothing away. */
function ownLabels({ cluster, check }: OwnCheck): [key: string, value: string][] {
  return Object.entries(check.selector.matchLabels ?? {})
    .filter(([key, value]) => key !== CLUSTER_NAME_LABEL || value !== cluster.name)
    .toSorted(([a], [b]) => (a < b ? -1 : 1));
}

/** Equal for checks that do the same. With `byName`, label values may differ in the cluster's name that starts them. */
function shapeText(own: OwnCheck, byName: boolean): string {
  const { cluster, check } = own;
  const labels = ownLabels(own).map(([key, value]) =>
    byName && value.startsWith(`${cluster.name}-`) ? [key, null, value.slice(cluster.name.length)] : [key, value],
  );
  const { checks = {}, remediation = {}, selector } = check;
  const sorted = Object.entries<unknown>({ ...checks }).map(([list, rules]) => [
    list,
    Array.isArray(rules) ? rules.map(sortedText).toSorted() : rules,
  ]);
  return sortedText([labels, selector.matchExpressions ?? [], Object.fromEntries(sorted), remediation]);
}

function sortedText(value: unknown): string {
  return JSON.stringify(value, (_key, each: unknown) =>
    typeof each === "object" && each !== null && !Array.isArray(each)
      ? Object.fromEntries(Object.entries(each).toSorted(([a], [b]) => (a < b ? -1 : 1)))
      : each,
  );
}

function unitedSelector(members: MergedCheck["members"]): LabelSelector {
  const values = groupBy(members.flatMap(ownLabels), ([key]) => key);
  const terms = [...values].map(([key, pairs]) =>
    requirement(
      key,
      pairs.map(([, value]) => value),
    ),
  );
  return withTerms({ matchExpressions: members[0].check.selector.matchExpressions }, terms);
}

/** What the check is for, without its cluster's name or the random ending that a topology gives it. */
function roleOf({ cluster, check }: OwnCheck): string {
  const labels = check.selector.matchLabels ?? {};
  if (CONTROL_PLANE_LABEL in labels) return "control-plane";
  const stem = `${cluster.name}-`;
  return (
    labels[TOPOLOGY_DEPLOYMENT_LABEL] ?? (check.name.startsWith(stem) ? check.name.slice(stem.length) : check.name)
  );
}

/** The shortest selector that picks just these clusters, or several where others share their names. */
function selectExactly(
  members: OwnCheck[],
  { widestFor, fleet }: MergeOptions,
): { clusterSelector: LabelSelector; members: OwnCheck[]; place: string }[] {
  const given = members[0] ? widestFor(members[0].cluster) : {};
  const wanted = new Set(members.map(({ cluster }) => identityText(cluster, IDENTITY)));
  const named = (some: OwnCheck[]): LabelSelector =>
    naming(
      some.map(({ cluster }) => cluster),
      given,
    );
  const exact = [given, named(members)].find((selector) =>
    fleet.every((cluster) => !matchesSelector(selector, cluster.labels) || wanted.has(identityText(cluster, IDENTITY))),
  );
  if (exact !== undefined) return [{ clusterSelector: exact, members, place: "" }];
  const byPlace = groupBy(members, ({ cluster }) => identityText(cluster, [MANAGEMENT_LABEL, NAMESPACE_LABEL]));
  return [...byPlace].map(([place, some]) => ({ clusterSelector: named(some), members: some, place }));
}

function identityText({ labels }: AdoptedCluster, keys: string[]): string {
  return keys.map((key) => labels[key]).join("/");
}

function naming(clusters: AdoptedCluster[], within: LabelSelector = {}): LabelSelector {
  const terms = IDENTITY.filter((key) => clusters.every(({ labels }) => key in labels)).map((key) =>
    requirement(
      key,
      clusters.flatMap(({ labels }) => labels[key] ?? []),
    ),
  );
  return withTerms(within, terms);
}

function requirement(key: string, values: string[]): LabelRequirement {
  return { key, operator: "In", values: [...new Set(values)].toSorted() };
}

/** A term with one value is written as a plain label. */
function withTerms(selector: LabelSelector, terms: LabelRequirement[]): LabelSelector {
  const isPlain = ({ values }: LabelRequirement): boolean => values?.length === 1;
  const labels = terms.filter(isPlain).map(({ key, values }): [string, string] => [key, values?.[0] ?? ""]);
  const matchLabels = { ...selector.matchLabels, ...Object.fromEntries(labels) };
  const matchExpressions = [...(selector.matchExpressions ?? []), ...terms.filter((term) => !isPlain(term))];
  return {
    ...(Object.keys(matchLabels).length > 0 && { matchLabels }),
    ...(matchExpressions.length > 0 && { matchExpressions }),
  };
}

import { targetsPart } from "../../core/advice/overrides.ts";
import { groupBy } from "../../core/lists.ts";
import type { HealthBlock, TopologyPart } from "../../core/model/facts.ts";
import type { PolicyVersion } from "../../core/model/policy.ts";
import { compareRank } from "../../core/policy/govern.ts";
import { matchesSelector } from "../../core/selector.ts";
import { MANAGEMENT_LABEL } from "../../core/model/basics.ts";
import {
  type ClusterOutline,
  listClasses,
  listClusterOutlines,
  type RegisteredClass,
} from "../../store/cluster-checks.ts";
import { loadFleetRules } from "../../store/rules.ts";
import { type ReadContext, requireRole } from "../caller.ts";
import { type Page, type PageArguments, pageOfList } from "../paging.ts";
import { readablePolicies } from "../policies/readable.ts";

export interface ClassUse extends TopologyPart {
  clusterId: number;
  clusterName: string;
  className: string;
}

export interface ClassPart {
  machineDeploymentClass: string | null;
  block: HealthBlock | null;
  defaults: PolicyVersion[];
  uses: ClassUse[];
}

export interface ClusterClass {
  registrationId: number;
  name: string;
  namespace: string;
  management: string;
  clusterCount: number;
  parts: ClassPart[];
}

export interface ClassFilter {
  name?: string | null;
  namespace?: string | null;
  management?: string | null;
}

export async function pageClasses(
  context: ReadContext,
  filter: ClassFilter,
  args: PageArguments,
): Promise<Page<ClusterClass>> {
  const { classes, describe } = await surveyClasses(context);
  const matching = classes.filter((each) =>
    (["name", "namespace", "management"] as const).every((key) => (filter[key] ?? each[key]) === each[key]),
  );
  const page = await pageOfList(args, matching, sortKey);
  return { ...page, nodes: page.nodes.map(describe) };
}

export async function readClasses(context: ReadContext, keys: readonly string[]): Promise<ClusterClass[]> {
  const { classes, describe } = await surveyClasses(context);
  return classes.filter((each) => keys.includes(classKey(each))).map(describe);
}

export function classKey(each: Pick<ClusterClass, "registrationId" | "namespace" | "name">): string {
  return `${each.registrationId}/${each.namespace}/${each.name}`;
}

/** The classes that the caller may see, and the way to describe one as far as it may. */
async function surveyClasses(
  context: ReadContext,
): Promise<{ classes: RegisteredClass[]; describe: (each: RegisteredClass) => ClusterClass }> {
  const scope = requireRole(context.caller, "VIEWER");
  const users = groupBy(await listClusterOutlines(context.database, [scope]), ({ registrationId, topology }) =>
    topology ? classKey({ registrationId, namespace: topology.classNamespace, name: topology.className }) : null,
  );
  const readable = await readablePolicies(context);
  const defaults = (await loadFleetRules(context.database)).active
    .filter((policy) => policy.spec.clusterClass && readable.allows(policy, policy.spec.clusterSelector))
    .toSorted((a, b) => compareRank(b.spec, a.spec));
  const classes = await listClasses(context.database);
  return {
    classes: classes.filter((each) => scope.kind === "fleet" || users.has(classKey(each))),
    describe: (each) => describeClass(each, users.get(classKey(each)) ?? [], defaults),
  };
}

export function usesOf({ id, name, topology }: ClusterOutline): ClassUse[] {
  return (
    topology?.parts.map((part) => ({ ...part, clusterId: id, clusterName: name, className: topology.className })) ?? []
  );
}

export function pageUses(
  part: ClassPart,
  args: PageArguments & { relation?: ClassUse["relation"] | null },
): Promise<Page<ClassUse>> {
  const keyOf = ({ clusterName, clusterId, name }: ClassUse): string => `${clusterName} ${clusterId} ${name ?? ""}`;
  const uses = part.uses.filter(({ relation }) => relation === (args.relation ?? relation));
  return pageOfList(args, uses, keyOf);
}

function sortKey({ name, management, namespace }: RegisteredClass): string {
  return `${name} ${management} ${namespace}`;
}

function describeClass(
  registered: RegisteredClass,
  clusters: ClusterOutline[],
  allDefaults: PolicyVersion[],
): ClusterClass {
  const { registrationId, name, namespace, management } = registered;
  const uses = groupBy(clusters.flatMap(usesOf), (use) => use.machineDeploymentClass);
  const defaults = allDefaults.filter((policy) => isDefaultOf(policy, registered, clusters));
  const parts = [{ className: null, block: registered.controlPlane }, ...registered.machineDeployments];
  return {
    registrationId,
    name,
    namespace,
    management,
    clusterCount: clusters.length,
    parts: parts.map(({ className: machineDeploymentClass, block }) => ({
      machineDeploymentClass,
      block,
      defaults: defaults.filter(
        ({ spec }) => spec.clusterClass && targetsPart(spec.clusterClass, { machineDeploymentClass }),
      ),
      uses: uses.get(machineDeploymentClass) ?? [],
    })),
  };
}

/** While no cluster uses the class, a default counts unless it is for another management cluster. */
function isDefaultOf(
  { spec }: PolicyVersion,
  { name, namespace, management }: RegisteredClass,
  clusters: ClusterOutline[],
): boolean {
  if (spec.clusterClass?.name !== name || (spec.clusterClass.namespace ?? namespace) !== namespace) return false;
  if (clusters.length > 0) return clusters.some(({ labels }) => matchesSelector(spec.clusterSelector, labels));
  return (spec.clusterSelector?.matchLabels?.[MANAGEMENT_LABEL] ?? management) === management;
}

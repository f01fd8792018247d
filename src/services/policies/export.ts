import type { PolicyVersion } from "../../core/model/policy.ts";
import { type ClusterApiVersion, exportToClusterApi } from "../../manifests/export.ts";
import { type ExportProblem, inexpressibleField } from "../../manifests/expressible.ts";
import { PROVIDERS } from "../../providers/providers.ts";
import { listClusterOutlines } from "../../store/cluster-checks.ts";
import { createReader } from "../../store/reader.ts";
import { readRegistrations } from "../../store/registration-reads.ts";
import { groupBy } from "../../core/lists.ts";
import { listed } from "../../core/words.ts";
import { type ReadContext, requireRole } from "../caller.ts";
import { recordsOf } from "../configuration/read.ts";
import { RequestError } from "../errors.ts";
import { policyFinder } from "./in-force.ts";
import { listPolicyNames, readPolicies } from "./read.ts";
import { manifestObject } from "./render.ts";
import { confinesPolicy } from "./visibility.ts";
import { writeYaml } from "./write-yaml.ts";

export interface PolicyExport {
  yaml: string;
  inexpressible: ExportProblem[];
  lostRules: ExportProblem[];
}

/** Writing YAML takes about a second at this size. */
const MAX_DOCUMENTS = 10_000;

/** A null version gives our own manifests. A MachineHealthCheck is written for each cluster that a policy selects. */
export async function exportPolicies(
  context: ReadContext,
  names: readonly string[] | null,
  version: ClusterApiVersion | null,
): Promise<PolicyExport> {
  const policies = await chosenVersions(context, names);
  if (version === null) {
    const records = await recordsOf(
      context,
      "HealthPolicy",
      policies.map(({ name }) => name),
    );
    const manifests = policies.map(({ name, spec }) => manifestObject("HealthPolicy", name, spec, records.get(name)));
    return {
      yaml: await writeYaml(context.caller, { objects: bounded(manifests), literal: true }),
      inexpressible: [],
      lostRules: [],
    };
  }
  const clusters = await listClusterOutlines(context.database, [requireRole(context.caller, "VIEWER")]);
  const find = policyFinder({ active: policies, pins: new Map() });
  const uses = bounded(
    clusters.flatMap((cluster) =>
      find(cluster)
        .filter(({ policy }) => !policy.spec.clusterClass)
        .map(({ policy }) => ({ policy, cluster })),
    ),
  );
  const selected = groupBy(uses, ({ policy }) => policy);
  const { objects, inexpressible } = exportToClusterApi(
    policies.map((policy) => ({ ...policy, clusters: selected.get(policy)?.map(({ cluster }) => cluster) })),
    version,
  );
  const registrations = await readRegistrations(createReader(context.database), {});
  const foreign = new Set(
    registrations.flatMap(({ id, provider }) => (PROVIDERS[provider].toDeliverNatively ? [] : id)),
  );
  for (const [policy, ofPolicy] of selected) {
    const names = ofPolicy.flatMap(({ cluster }) => (foreign.has(cluster.registrationId) ? cluster.name : []));
    if (names.length === 0) continue;
    const why = `it does not manage ${listed(names)}, so its MachineHealthCheck would check nothing there`;
    inexpressible.push({ ...inexpressibleField("spec.clusterSelector", why), file: policy.name });
  }
  const yaml = await writeYaml(context.caller, { objects: bounded(objects), literal: false });
  return { yaml, inexpressible, lostRules: inexpressible.filter(({ losesRule }) => losesRule) };
}

async function chosenVersions(context: ReadContext, names: readonly string[] | null): Promise<PolicyVersion[]> {
  if (names === null) {
    const all = await readPolicies(context, await listPolicyNames(context, { archived: false }));
    // A team's export can be applied again, so it leaves out the policies that the team may only read.
    const scope = requireRole(context.caller, "VIEWER");
    return all.filter((policy) => confinesPolicy(scope, policy)).flatMap(({ active }) => active ?? []);
  }
  const found = new Map((await readPolicies(context, names)).map((policy) => [policy.name, policy]));
  return [...new Set(names)].map((name) => {
    const policy = found.get(name);
    if (!policy) throw new RequestError("NOT_FOUND", `There is no HealthPolicy named ${name}.`);
    return policy.active ?? policy.latest;
  });
}

function bounded<Item>(documents: Item[]): Item[] {
  if (documents.length <= MAX_DOCUMENTS) return documents;
  throw new RequestError(
    "LIMIT_EXCEEDED",
    `This export has ${documents.length} documents, and the limit is ${MAX_DOCUMENTS}. Name fewer policies.`,
  );
}

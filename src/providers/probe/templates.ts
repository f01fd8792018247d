import { sentence } from "../../core/words.ts";
import { isKubeError } from "../../kube/errors.ts";
import type { Target, TemplateUse } from "../contract.ts";
import { need, resourceName } from "../needs.ts";
import type { Provider } from "../provider.ts";
import { groupOf } from "../resource.ts";
import { WriteFailure } from "../writes/failure.ts";
import { readTemplate } from "../writes/templates.ts";
import { deniedVerbs } from "./access.ts";
import type { Endpoint } from "./endpoint.ts";

/** Each takes five requests, and a management cluster may have a copy in each of thousands of namespaces. */
const MAX_TRIED = 50;

/** Says which Template steps would fail. `endpoint` is the cluster in which this provider's requests are made. */
export async function checkTemplates(endpoint: Endpoint, provider: Provider, target: Target): Promise<string[]> {
  const { templates = [] } = target;
  const warnings: string[] = [];
  for (const use of templates.slice(0, MAX_TRIED)) {
    const besideMachines = use.clusterNamespace || target.namespace || provider.ownNamespace;
    const namespace = use.ref.namespace ?? (provider.requestsSide === "machines" ? besideMachines : null);
    const problem = namespace ? await problemWith(endpoint, use, namespace) : `${use.ref.name} needs a namespace`;
    if (problem !== null) warnings.push(sentence(`A Template step of the policy ${use.policy} would fail: ${problem}`));
  }
  if (templates.length > MAX_TRIED)
    warnings.push(`Only ${MAX_TRIED} of the ${templates.length} templates that its policies name were tried.`);
  return warnings;
}

async function problemWith({ client }: Endpoint, { ref }: TemplateUse, namespace: string): Promise<string | null> {
  const group = groupOf(ref.apiVersion);
  const fix = `Grant what "fleetmedic rbac --mode enforce --template ${ref.kind}.${group}" prints.`;
  try {
    const { requests } = await readTemplate(client, ref, namespace, new AbortController().signal);
    const right = need("machines", group, requests.plural, ["get", "create", "delete"]);
    const denied = await deniedVerbs(client, right, namespace);
    return denied.length === 0 ? null : `it may not ${denied.join(", ")} ${resourceName(right)}. ${fix}`;
  } catch (error) {
    if (isKubeError(error, "permission")) return `it may not read ${ref.kind} ${ref.name}. ${fix}`;
    if (error instanceof WriteFailure || isKubeError(error)) return error.message;
    throw error;
  }
}

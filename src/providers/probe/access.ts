import type { KubeClient } from "../../kube/client.ts";
import { isKubeError } from "../../kube/errors.ts";
import { isAllowed } from "../../kube/typed-calls.ts";
import type { ProbeProblem } from "../contract.ts";
import { type Permission, resourceName, type Verb } from "../needs.ts";
import { collectionPath, NODES, objectPath } from "../resource.ts";
import { NODE_EVENT_NAMESPACE } from "../writes/events.ts";
import type { Endpoint } from "./endpoint.ts";

/** Where permissions are tried. */
export interface AccessScope {
  endpoint: Endpoint;
  namespace: string | null;
  /** That of the machine API. Everything else that we read is in `v1`. */
  apiVersion: string | null;
  /** The Secrets that will be read. A Role may grant just those. */
  secrets: { namespace: string; name: string }[];
}

export interface Findings {
  problems: ProbeProblem[];
  warnings: string[];
}

type Answer = "allowed" | "denied" | "unknown";

const NO_SUCH_NAME = "fleetmedic-permission-check";

export async function checkAccess(scope: AccessScope, permissions: Permission[]): Promise<Findings> {
  const { server, field } = scope.endpoint;
  const findings: Findings = { problems: [], warnings: [] };
  const answered = await Promise.all(
    permissions.map(async (permission) => ({
      permission,
      answers: await Promise.all(permission.verbs.map((verb) => ask(scope, permission, verb))),
    })),
  );
  for (const { permission, answers } of answered) {
    const denied = permission.verbs.filter((_, index) => answers[index] === "denied");
    if (denied.length === 0) continue;
    const missing = `Missing permission at ${server}: ${denied.join(", ")} on ${resourceName(permission)}${placeOf(scope, permission)}.`;
    if (permission.onlyFor === null) findings.problems.push({ code: "PERMISSION", field, message: missing });
    else findings.warnings.push(`${missing} Everything works but ${permission.onlyFor}.`);
  }
  if (answered.some(({ answers }) => answers.includes("unknown"))) {
    findings.warnings.push(
      `${server} does not answer access reviews, so the permissions to write there are unchecked.`,
    );
  }
  return findings;
}

/** By access reviews alone. A server that does not answer them denies nothing. */
export async function deniedVerbs(
  client: KubeClient,
  permission: Permission,
  namespace: string | null,
): Promise<Verb[]> {
  const answers = await Promise.all(permission.verbs.map((verb) => review(client, permission, verb, namespace)));
  return permission.verbs.filter((_, index) => answers[index] === "denied");
}

function namespaceOf(scope: AccessScope, { side, resource, namespace }: Permission): string | null {
  if (namespace !== undefined) return namespace;
  if (side === "machines") return scope.namespace;
  return resource === "events" ? NODE_EVENT_NAMESPACE : null;
}

function placeOf(scope: AccessScope, permission: Permission): string {
  if (permission.resource === NODES.plural || permission.apiVersion !== undefined) return "";
  const namespace = namespaceOf(scope, permission);
  return namespace === null ? " in every namespace" : ` in the namespace ${namespace}`;
}

/** Reads are simply tried, so that registering to observe sends a cluster nothing but GET requests. */
async function ask(scope: AccessScope, permission: Permission, verb: Verb): Promise<Answer> {
  const { client } = scope.endpoint;
  const namespace = namespaceOf(scope, permission);
  const apiVersion = permission.apiVersion ?? ((permission.group && scope.apiVersion) || "v1");
  const resource = { apiVersion, plural: permission.resource };
  const fieldSelector = permission.objectName && `metadata.name=${permission.objectName}`;
  if (permission.onlyReviewed) return review(client, permission, verb, namespace);
  if (verb === "list")
    return attempt(client.get(collectionPath(resource, namespace), { query: { limit: "1", fieldSelector } }));
  if (verb === "watch") return attempt(openWatch(client, collectionPath(resource, namespace)));
  // A fixed namespace may not exist, and its resource is needed only in modes that write.
  if (verb !== "get" || permission.namespace !== undefined) return review(client, permission, verb, namespace);

  const anyObject = { namespace: permission.side === "nodes" ? "" : (namespace ?? "default"), name: NO_SUCH_NAME };
  const objects = permission.resource === "secrets" && scope.secrets.length > 0 ? scope.secrets : [anyObject];
  const answers = await Promise.all(
    objects.map((object) => attempt(client.get(objectPath(resource, object.namespace, object.name)))),
  );
  return answers.includes("denied") ? "denied" : "allowed";
}

async function attempt(request: Promise<unknown>): Promise<Answer> {
  try {
    await request;
  } catch (error) {
    if (isKubeError(error, "permission")) return "denied";
    // Authorization comes first, so a 404 has passed it.
    if (!isKubeError(error, "notFound")) throw error;
  }
  return "allowed";
}

async function openWatch(client: KubeClient, path: string): Promise<void> {
  const opened = new AbortController();
  // From any version, or the server first waits seconds for its cache to catch up.
  const query = {
    watch: "true",
    resourceVersion: "0",
    fieldSelector: `metadata.name=${NO_SUCH_NAME}`,
    timeoutSeconds: "1",
  };
  const receiver = { opened: () => queueMicrotask(() => opened.abort()), received: () => undefined };
  await client.stream(path, receiver, { query, signal: opened.signal }).catch((error: unknown) => {
    if (!opened.signal.aborted) throw error;
  });
}

async function review(
  client: KubeClient,
  permission: Permission,
  verb: Verb,
  namespace: string | null,
): Promise<Answer> {
  const [resource, subresource] = permission.resource.split("/");
  const resourceAttributes = {
    group: permission.group,
    resource,
    subresource,
    verb,
    namespace: namespace ?? undefined,
  };
  try {
    return (await isAllowed(client, resourceAttributes)) ? "allowed" : "denied";
  } catch (error) {
    if (isKubeError(error, "notFound", "permission", "invalid")) return "unknown";
    throw error;
  }
}

// The calls that @kubernetes/client-node makes for us. Lists, watches, discovery and guarded writes stay with
// KubeClient: the library's informer neither pages nor notices a frozen connection, and its typed objects drop unknown
// fields and turn times into Dates, so that a read would differ from a watch event.
/* oxlint-disable typescript/no-unsafe-class-instance-assignment -- The library declares its plain data as classes. */
import {
  AuthorizationV1Api,
  type Configuration,
  CoreApi,
  CoreV1Api,
  type CoreV1Event,
  createConfiguration,
  type RequestContext,
  ResponseContext,
  ServerConfiguration,
  type V1ResourceAttributes,
  wrapHttpLibrary,
} from "@kubernetes/client-node";
import { type KubeClient, throwUnlessAbsent } from "./client.ts";

type Plain<T> = T extends Date ? T : { [Field in keyof T]: Plain<T[Field]> };

/** The library's own transport opens a TLS connection for each call, with no time limit and no address guard. */
function through(client: KubeClient): Configuration {
  async function send(request: RequestContext): Promise<ResponseContext> {
    const path = new URL(request.getUrl()).pathname.replace(/\/$/, "");
    const body = request.getBody();
    const answer = await (typeof body === "string"
      ? client.create(path, JSON.parse(body) as object)
      : client.get(path));
    const text = JSON.stringify(answer);
    const content = { text: () => Promise.resolve(text), binary: () => Promise.resolve(Buffer.from(text)) };
    return new ResponseContext(200, { "content-type": "application/json" }, content);
  }
  const baseServer = new ServerConfiguration("https://cluster.invalid", {});
  return createConfiguration({ baseServer, httpApi: wrapHttpLibrary({ send }) });
}

export async function servesCoreApi(client: KubeClient): Promise<boolean> {
  // The library does not validate answers.
  const served: { versions?: unknown } | null = await new CoreApi(through(client)).getAPIVersions();
  return Array.isArray(served?.versions) && served.versions.includes("v1");
}

/** The Secret's values in base64, or null if Kubernetes says that it does not exist. */
export async function readSecretData(client: KubeClient, namespace: string, name: string): Promise<object | null> {
  try {
    return (await new CoreV1Api(through(client)).readNamespacedSecret({ namespace, name })).data ?? {};
  } catch (error) {
    throwUnlessAbsent(error, name);
    return null;
  }
}

export async function isAllowed(client: KubeClient, resourceAttributes: Plain<V1ResourceAttributes>): Promise<boolean> {
  const body = { apiVersion: "authorization.k8s.io/v1", kind: "SelfSubjectAccessReview", spec: { resourceAttributes } };
  const { status } = await new AuthorizationV1Api(through(client)).createSelfSubjectAccessReview({ body });
  return status?.allowed === true;
}

export async function createEvent(client: KubeClient, namespace: string, event: Plain<CoreV1Event>): Promise<void> {
  const body = { apiVersion: "v1", kind: "Event", ...event };
  await new CoreV1Api(through(client)).createNamespacedEvent({ namespace, body });
}

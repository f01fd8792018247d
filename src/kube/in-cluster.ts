import { readFile } from "node:fs/promises";
import { isIPv6 } from "node:net";
import { join } from "node:path";
import { codeOf, KubeError } from "./errors.ts";
import type { ClusterConfig } from "./kubeconfig.ts";

const SERVICE_ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";

/**
 * The Pod's own service account. The kubelet rotates its token, so pass this as a client's `load`. The library's
 * `loadFromCluster` does not say when there is no Pod, and drops TLS for a server on port 8080.
 */
export async function inClusterConfig(
  env: NodeJS.ProcessEnv = process.env,
  directory: string = SERVICE_ACCOUNT,
): Promise<ClusterConfig> {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port = "443" } = env;
  if (!host) throw unavailable("KUBERNETES_SERVICE_HOST is not set, so the service is not running in a Pod");
  const read = (name: string): Promise<string> =>
    readFile(join(directory, name), "utf8").catch((error: unknown) => {
      throw unavailable(`${join(directory, name)} cannot be read (${codeOf(error)})`);
    });
  const [token, ca, namespace] = await Promise.all([read("token"), read("ca.crt"), read("namespace").catch(() => "")]);
  return {
    server: `https://${isIPv6(host) ? `[${host}]` : host}:${port}`,
    namespace: namespace.trim() || null,
    skipTlsVerify: false,
    ca,
    authorization: `Bearer ${token.trim()}`,
  };
}

function unavailable(why: string): KubeError {
  return new KubeError("kubeconfig", `in-cluster credentials are not available: ${why}`);
}

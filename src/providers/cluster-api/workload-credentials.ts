import { hash } from "node:crypto";
import { KubeClient } from "../../kube/client.ts";
import { asKubeError, KubeError, messageOf } from "../../kube/errors.ts";
import { type ClusterConfig, parseKubeconfig } from "../../kube/kubeconfig.ts";
import { readSecretData } from "../../kube/typed-calls.ts";
import type { ConnectionSettings } from "../contract.ts";
import { digText } from "../objects/fields.ts";

interface ClusterName {
  namespace: string;
  name: string;
}

export function secretNameOf({ name }: ClusterName): string {
  return `${name}-kubeconfig`;
}

/** The Secret is only ever fetched by name, so we need no right to list or watch Secrets. */
export function workloadClient(management: KubeClient, cluster: ClusterName, settings: ConnectionSettings): KubeClient {
  const title = `the Secret ${cluster.namespace}/${secretNameOf(cluster)}`;
  let last: { digest: string; config: ClusterConfig } | null = null;
  return new KubeClient(async () => {
    const value = await readSecret(management, cluster, title);
    // Each Secret is read again every few minutes, and few have changed.
    const digest = hash("sha256", value, "base64");
    try {
      if (last?.digest !== digest)
        last = { digest, config: parseKubeconfig(Buffer.from(value, "base64").toString(), settings.allowedCommands) };
    } catch (error) {
      throw new KubeError("kubeconfig", `${title} is refused: ${messageOf(error)}`);
    }
    return last.config;
  });
}

// Each failure becomes one of the kubeconfig. The Secret's 404 in particular must never pass for a Node's.
async function readSecret(management: KubeClient, cluster: ClusterName, title: string): Promise<string> {
  const secret = await readSecretData(management, cluster.namespace, secretNameOf(cluster)).catch((error: unknown) => {
    const { message, retryable } = asKubeError(error, "protocol");
    throw new KubeError("kubeconfig", `${title} cannot be read: ${message}`, { retryable });
  });
  if (secret === null) throw new KubeError("kubeconfig", `${title} does not exist`);
  const value = digText(secret, "value");
  if (value === null) throw new KubeError("kubeconfig", `${title} has no key "value"`);
  return value;
}

import { hash } from "node:crypto";
import { KubeClient } from "../../kube/client.ts";
import { asKubeError, KubeError, messageOf } from "../../kube/errors.ts";
import type { ClusterConfig } from "../../kube/kubeconfig.ts";
import { readSecretData } from "../../kube/typed-calls.ts";
import type { ConnectionSettings } from "../contract.ts";
import { configOf } from "../credentials.ts";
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
      if (last?.digest !== digest) last = { digest, config: await configInSecret(value, settings) };
    } catch (error) {
      throw new KubeError("kubeconfig", `${title} is refused: ${messageOf(error)}`);
    }
    return last.config;
  });
}

/**
 * Any tenant of the management cluster may have written it. A proxy would resolve names past the address guard, and
 * replace the operator's own. Plain HTTP would reach whatever trusts this host's network, with no handshake to stop it.
 */
async function configInSecret(base64: string, settings: ConnectionSettings): Promise<ClusterConfig> {
  const config = await configOf({ kind: "kubeconfig", text: Buffer.from(base64, "base64").toString() }, settings);
  // Not `origin`, which a socks5 URL lacks.
  const placeOf = (url: string): string => `${new URL(url).protocol}//${new URL(url).host}`;
  const restricted = [config.proxyUrl ?? [], new URL(config.server).protocol === "http:" ? config.server : []].flat();
  const refused = restricted.map(placeOf).find((place) => !settings.allowedSecretUrls.map(placeOf).includes(place));
  if (refused === undefined) return config;
  throw new Error(`a proxy or plain HTTP needs to be listed in FLEETMEDIC_ALLOWED_SECRET_URLS, and ${refused} is not`);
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

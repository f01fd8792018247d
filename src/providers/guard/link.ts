import type { TemplateRef } from "../../core/model/policy.ts";
import type { KubeClient } from "../../kube/client.ts";
import type { ConnectOptions, DiscoveredCluster } from "../contract.ts";
import { need, type Permission, resourceName } from "../needs.ts";
import { deniedVerbs } from "../probe/access.ts";
import type { Provider } from "../provider.ts";
import { groupOf, servedResources } from "../resource.ts";
import { WriteFailure } from "../writes/failure.ts";
import type { ClusterGuard, GuardLink, GuardSource, PauseTags, Standby } from "./contract.ts";
import { deleteLease, readWatchdog, renewLease } from "./leases.ts";
import { isSameInstallation, lifting, pauseOf, pausing } from "./pause.ts";

/** What the Lease says of itself. The watchdog goes by its own `--after`. */
const LEASE_SECONDS = 300;
const TEMPLATE_RIGHTS_KEPT_MS = 30_000;

export interface GuardLinkOptions {
  /** For the cluster that has the checks. */
  client: KubeClient;
  source: (cluster: DiscoveredCluster) => GuardSource;
}

export function openGuardLink(
  { guard: standby, toRepair, ownNamespace }: Provider,
  { target, guardLease: lease }: Pick<ConnectOptions, "target" | "guardLease">,
  { client, source }: GuardLinkOptions,
): GuardLink | null {
  if (standby.kind === "none" || lease === undefined) return null;
  const rights = toRepair.filter(({ onlyFor }) => onlyFor === null);
  // Hundreds of clusters name the same few templates.
  const templates = new Map<string, { at: number; answer: Promise<string | null> }>();
  function checkTemplate(ref: TemplateRef, namespace: string): Promise<string | null> {
    const key = `${ref.apiVersion}/${ref.kind}/${namespace}`;
    const known = templates.get(key);
    if (known && performance.now() - known.at < TEMPLATE_RIGHTS_KEPT_MS) return known.answer;
    const answer = missingForTemplate(client, ref, namespace);
    templates.set(key, { at: performance.now(), answer });
    answer.catch(() => templates.delete(key));
    return answer;
  }
  return {
    cluster: (cluster) => clusterGuard({ standby, lease }, source({ ...cluster, labels: {} }), checkTemplate),
    renewLease: (signal) => renewLease(client, lease, { holder: "fleetmedic", durationSeconds: LEASE_SECONDS }, signal),
    deleteLease: (signal) => deleteLease(client, lease, signal),
    readWatchdog: (signal) => readWatchdog(client, lease, signal),
    checkRights: () =>
      missing(client, rights, target.namespace ?? ownNamespace, '"fleetmedic rbac --mode enforce --guard"'),
  };
}

function clusterGuard(
  { standby, lease }: { standby: Standby; lease: string },
  source: GuardSource,
  checkTemplate: (ref: TemplateRef, namespace: string) => Promise<string | null>,
): ClusterGuard {
  /** Returns the check's tags before and after; null if nothing was written. */
  async function annotate(
    name: string,
    annotationsFor: (tags: PauseTags) => object | null,
    signal: AbortSignal,
  ): Promise<[PauseTags, PauseTags] | null> {
    const current = source.current();
    const known = current?.checks.find((check) => check.name === name);
    const read = known && (await current?.cache.read(known.namespace, name));
    const annotations = read && read.value.uid === known.uid && annotationsFor(read.value.tags);
    if (!current || !read || !annotations) return null;
    const written = await current.cache.patch(read, { metadata: { annotations } }, { signal });
    return [read.value.tags, written.value.tags];
  }

  return {
    leftovers: () => source.leftovers(),
    takeOver: (uid, signal) => source.takeOver(uid, signal),
    subscribe: (listener) => source.subscribe(listener),
    view() {
      const current = source.current();
      if (!current) return null;
      const checks = current.checks.map(({ name, tags, problem }) => ({
        name,
        enforceable: problem === null,
        ...pauseOf(tags, lease),
      }));
      return { checks, controllerConnected: current.controllerConnected };
    },
    async checkTemplates() {
      for (const { templateRef, namespace, tags } of source.current()?.checks ?? []) {
        if (templateRef === null || pauseOf(tags, lease).pause === "theirs") continue;
        const problem = await checkTemplate(templateRef, namespace);
        if (problem !== null) return problem;
      }
      return null;
    },
    async pause(name, signal) {
      const unlessTheirs = (tags: PauseTags): object | null =>
        pauseOf(tags, lease).pause === "theirs" ? null : pausing(standby, lease);
      const [before, after] = (await annotate(name, unlessTheirs, signal)) ?? [];
      if (after && after.pausedFor !== lease) {
        const message = `The API server drops our pause from ${name}, perhaps through an admission webhook.`;
        throw new WriteFailure(message, { retryable: true });
      }
      return before?.paused === false;
    },
    async lift(name, signal) {
      await annotate(name, (tags) => lifting(standby, tags, (named) => isSameInstallation(named, lease)), signal);
    },
  };
}

/** A template that is not served fails the check's own controller too, so it is no reason to hand back. */
async function missingForTemplate(client: KubeClient, ref: TemplateRef, namespace: string): Promise<string | null> {
  const served = await servedResources(client, ref.apiVersion);
  const group = groupOf(ref.apiVersion);
  const rights = served.flatMap(({ kind, plural }) => {
    if (kind === ref.kind) return need("machines", group, plural, ["get"]);
    return `${kind}Template` === ref.kind ? need("machines", group, plural, ["get", "create", "delete"]) : [];
  });
  return missing(client, rights, namespace, `"fleetmedic rbac --mode enforce --guard --template ${ref.kind}.${group}"`);
}

async function missing(
  client: KubeClient,
  rights: Permission[],
  namespace: string | null,
  command: string,
): Promise<string | null> {
  const lacks = await Promise.all(
    rights.map(async (right) => {
      const verbs = await deniedVerbs(client, right, right.namespace ?? namespace);
      return verbs.length === 0 ? [] : `${verbs.join(", ")} on ${resourceName(right)}`;
    }),
  );
  const all = lacks.flat();
  return all.length === 0 ? null : `Missing permission: ${all.join("; ")}. ${command} prints what to grant.`;
}

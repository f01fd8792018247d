import { KubeClient } from "../../../src/kube/client.ts";
import { parseKubeconfig } from "../../../src/kube/kubeconfig.ts";
import { Watchdog, type WatchdogOptions } from "../../../src/providers/guard/watchdog.ts";
import { standbyKinds } from "../../../src/providers/guard/watchdog-manifests.ts";
import type { Simulator } from "../../../src/simulator/simulator.ts";
import { notReadyFor } from "../../core/facts.ts";
import { onCleanup } from "../../support/cleanup.ts";
import { operator } from "../../support/fleet.ts";
import type { TestService } from "../../support/service.ts";
import { until } from "../../support/until.ts";

export const PAUSED = "cluster.x-k8s.io/paused";
export const TAG = "fleetmedic/guard";
export const HEALTH_CHECK = { checks: notReadyFor(300) };

export function watchdogOn(kubeconfig: string, options: Partial<WatchdogOptions> = {}) {
  const client = new KubeClient(async () => parseKubeconfig(kubeconfig, []));
  onCleanup(() => client.close());
  const { signal } = new AbortController();
  return new Watchdog({ client, kinds: standbyKinds(), afterMs: 300_000, confirmMs: 60_000, signal, ...options });
}

/** The check of a simulated cluster that has a namespace of its own name. */
export function checkOf(sim: Simulator, name: string) {
  const address = { kind: "MachineHealthCheck", namespace: name, name: `${name}-workers` };
  const annotations = () => sim.get(address)?.metadata.annotations ?? {};
  return {
    address,
    annotations,
    annotate: (values: object) => sim.patch(address, { metadata: { annotations: values } }),
    untilPaused: () => until(`the check of ${name} is paused`, () => annotations()[PAUSED]?.startsWith("fleetmedic:")),
    untilBare: () => until(`the check of ${name} is bare`, () => Object.keys(annotations()).length === 0),
  };
}

export function guardApi(service: Pick<TestService, "query" | "mutate">) {
  const api = operator(service);
  const standing = async (name: string) =>
    (
      await service.query(
        "query($name: String!) { cluster(name: $name) { id guard { state message settled } repairer { who reason } } }",
        { name },
      )
    ).cluster;
  return {
    ...api,
    standing,
    on: (target: object) => api.change("guardEnable", { target, allowNoWatchdog: true }, "warnings"),
    off: (target: object) => api.change("guardDisable", { target, confirmHandBack: true }, "warnings"),
    untilGuard: (name: string, state: string) =>
      until(`the guard of ${name} is ${state}`, async () => {
        const found = await standing(name);
        if (found.guard.state !== state) throw new Error(JSON.stringify(found));
        return found;
      }),
    untilEvent: (type: string, text: string) =>
      until(`${type} says ${text}`, async () =>
        (await api.events({ types: [type] })).find(({ message }) => message.includes(text)),
      ),
  };
}

import type { ApiRequest } from "../../src/simulator/api/server.ts";
import type { ConnectOptions } from "../../src/providers/contract.ts";
import { simulator } from "../simulator/support.ts";
import { open, target } from "./harness.ts";

// What needs a fault that a real API server cannot be made to show: lagging streams, outages and malformed objects.

export const NOT_READY = { type: "Ready", status: "False" };

export async function fleet(options: Partial<ConnectOptions> = {}) {
  const sim = await simulator({ nodeBytes: 1000, owner: false });
  sim.addCluster({ name: "one", machines: 3 });
  const requests: ApiRequest[] = [];
  let gate: (request: ApiRequest, phase: string) => unknown = () => {};
  sim.intercept(async (request, phase) => {
    if (phase === "before") requests.push(request);
    await gate(request, phase);
  });
  const start = () =>
    open({ target: target("hub", sim.kubeconfig()), provider: "CLUSTER_API", management: true, ...options });
  return {
    sim,
    requests,
    start,
    uid: (name: string) => sim.get({ kind: "Machine", name })!.metadata.uid!,
    /** Holds the answers to matching requests until the result is called. */
    hold: (matches: (request: ApiRequest) => boolean) => {
      let release = () => {};
      const released = new Promise<void>((resolve) => (release = resolve));
      gate = (request, phase) => phase === "after" && matches(request) && released;
      return release;
    },
  };
}

export async function following(options: Partial<ConnectOptions> = {}) {
  const context = await fleet(options);
  const opened = context.start();
  const one = await opened.follow("one");
  await one.view.untilState("synced");
  return { ...context, ...opened, ...one };
}

export const node = (name: string, cluster = "one") => ({ kind: "Node", name, cluster });
export const kindsOf = (changes: { kind: string }[]) => changes.map(({ kind }) => kind);

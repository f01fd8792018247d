import { vi } from "vitest";
import { Command } from "commander";
import { addRbacCommand } from "../../src/cli/commands/rbac.ts";
import type { ClusterFacts, ObjectProblem, Observation, ViewChange } from "../../src/core/model/facts.ts";
import type { Step } from "../../src/core/steps/index.ts";
import type { WriteOrder } from "../../src/core/model/remediation.ts";
import type { ConnectOptions, Discovery, ObservationMethod, Target } from "../../src/providers/contract.ts";
import { connect, probe } from "../../src/providers/index.ts";
import { onCleanup } from "../support/cleanup.ts";
import type { KubeServer } from "../support/kube.ts";
import { until } from "../support/until.ts";
import { selectContext } from "../../src/kube/kubeconfig-context.ts";

export const SETTINGS = { allowedCommands: [], allowedSecretUrls: [], selectContext };

export function target(name: string, kubeconfig: string, namespace: string | null = null, machines?: string): Target {
  const credentials = (text: string) => ({ kind: "kubeconfig", text }) as const;
  return {
    name,
    namespace,
    access: { cluster: credentials(kubeconfig), machines: machines ? credentials(machines) : null },
  };
}

/** What `fleetmedic rbac` prints. */
export async function rbac(...args: string[]) {
  const program = new Command().exitOverride().configureOutput({ writeErr: () => {} });
  addRbacCommand(program);
  let printed = "";
  const stdout = vi.spyOn(process.stdout, "write").mockImplementation((text) => Boolean((printed += String(text))));
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  try {
    await program.parseAsync(["rbac", "-o", "json", ...args], { from: "user" });
  } finally {
    stdout.mockRestore();
    stderr.mockRestore();
  }
  return JSON.parse(printed).items;
}

/** The kubeconfig of a user with exactly the role that `fleetmedic rbac` prints. */
export async function userWith(server: KubeServer, ...args: string[]) {
  const [role] = await rbac(...args);
  return (await server.createUser(role.rules, role.metadata.namespace)).kubeconfig;
}

/** What a listener would know from the changes that it has heard. */
export class View {
  readonly changes: ViewChange[] = [];
  readonly observations = new Map<string, Observation>();
  facts: ClusterFacts | null = null;
  problems: ObjectProblem[] = [];
  state: "nothing" | "synced" | "lost" = "nothing";
  reason = "";

  readonly hear = (change: ViewChange) => {
    this.changes.push(change);
    if (change.kind === "synced") {
      this.observations.clear();
      for (const observation of change.observations) this.observations.set(observation.machine.uid, observation);
    }
    if (change.kind === "synced" || change.kind === "lost") this.state = change.kind;
    if (change.kind === "synced" || change.kind === "cluster") this.facts = change.facts;
    if (change.kind === "lost") this.reason = change.reason;
    if (change.kind === "machine") this.observations.set(change.observation.machine.uid, change.observation);
    if (change.kind === "machineGone") this.observations.delete(change.uid);
    if (change.kind === "problems") this.problems = change.problems;
  };

  /** Every observation of one Machine so far. */
  history(uid: string) {
    return this.changes
      .flatMap((change) =>
        change.kind === "synced" ? change.observations : change.kind === "machine" ? change.observation : [],
      )
      .filter(({ machine }) => machine.uid === uid);
  }

  until(uid: string, holds: (observation: Observation) => unknown = () => true): Promise<Observation> {
    return until(`the Machine is seen as ${holds.toString()}`, () => {
      const observation = this.observations.get(uid);
      if (!observation || !holds(observation)) throw new Error(JSON.stringify([this.state, this.reason, observation]));
      return observation;
    });
  }

  untilState(state: View["state"]) {
    return until(`the view is ${state}`, () => {
      if (this.state !== state) throw new Error(`it is ${this.state} ${this.reason}`);
      return true;
    });
  }
}

export const readyOf = ({ node }: Observation) =>
  node.kind === "present" ? node.facts.conditions.find(({ type }) => type === "Ready")?.status : node.kind;

export function open(options: Pick<ConnectOptions, "target" | "provider" | "management"> & Partial<ConnectOptions>) {
  const discoveries: Discovery[] = [];
  const method: ObservationMethod = options.method ?? "WATCH";
  const connection = connect({ ...SETTINGS, method, onDiscovery: (found) => discoveries.push(found), ...options });
  onCleanup(() => connection.close());

  const discovered = (holds: (found: Extract<Discovery, { kind: "synced" }>) => unknown = () => true) =>
    until("discovery is as expected", () => {
      const found = discoveries.at(-1);
      if (found?.kind !== "synced" || !holds(found)) throw new Error(JSON.stringify(found));
      return found;
    });

  async function follow(name?: string) {
    const named = (cluster: { name: string }) => name === undefined || cluster.name === name;
    const cluster = (await discovered(({ clusters }) => clusters.some(named))).clusters.find(named)!;
    const view = new View();
    const feed = connection.follow(cluster, method, view.hear);
    const write = async (order: WriteOrder) =>
      (await feed.reread(order.machineUid)).write(order, AbortSignal.timeout(60_000));
    return {
      cluster,
      view,
      feed,
      perform: (uid: string, step: Step, earlierSteps: Step[] = []) => write(performing(uid, step, earlierSteps)),
      write,
      /** Repeats one that is unconfirmed, as the engine does. */
      undo: async (machineUid: string, ...steps: Step[]) => {
        const result = await write(undoing(machineUid, steps));
        return result.kind === "unconfirmed" ? write(undoing(machineUid, steps)) : result;
      },
    };
  }
  return { connection, discoveries, discovered, follow };
}

export function undoing(machineUid: string, steps: Step[], unanswered: Step | null = null): WriteOrder {
  return {
    kind: "undo",
    remediationId: "r1",
    machineUid,
    message: "It recovered.",
    steps,
    recovered: true,
    unanswered,
  };
}

export function performing(machineUid: string, step: Step, earlierSteps: Step[] = []): WriteOrder {
  return { kind: "perform", remediationId: "r1", machineUid, message: "Ready=False for 5m.", step, earlierSteps };
}

/** Registers as the service does: the probe chooses the provider. */
export async function register(where: Target, mode: "OBSERVE" | "ENFORCE", options: Partial<ConnectOptions> = {}) {
  const result = await probe(where, mode, SETTINGS, options.method);
  if (result.kind !== "usable") throw new Error(JSON.stringify(result.problems));
  const opened = open({ target: where, provider: result.provider, management: result.management, ...options });
  const followed = await opened.follow();
  await followed.view.untilState("synced");
  return { probed: result, ...opened, ...followed };
}

export const DONE = { kind: "done" };
export const REPLACE: Step = { action: "Replace" };
export const CORDON: Step = { action: "Cordon" };

import type { ClusterFacts, ObjectProblem } from "../../core/model/facts.ts";
import { templatesOf } from "../../core/steps/index.ts";
import type { KubeClient } from "../../kube/client.ts";
import type { Link, LinkOptions } from "../feed/connection.ts";
import { type AnyCache, ObjectCache } from "../feed/object-cache.ts";
import type { Change } from "../feed/object-store.ts";
import { SoleSource } from "../feed/sole-source.ts";
import { keepCredentialsFresh } from "../feed/timers.ts";
import { withGuard } from "../objects/health-check.ts";
import type { MachineEntry } from "../objects/join.ts";
import { problemsOf } from "../objects/object.ts";
import { invalidatePendingWrite } from "../writes/invalidate.ts";
import type { LiveMachine } from "../writes/live-machine.ts";
import { deleteMachineRequests, requestForMachine } from "../writes/machine-requests.ts";
import { readTemplate } from "../writes/templates.ts";
import { openShiftFacts } from "./cluster-facts.ts";
import { type ClusterVersion, parseClusterVersion } from "./cluster-version.ts";
import { OpenShiftGuard } from "./guard.ts";
import { type OpenShiftHealthCheck, parseOpenShiftHealthCheck } from "./health-check.ts";
import { type OpenShiftMachine, parseOpenShiftMachine } from "./machine.ts";
import { CLUSTER_VERSIONS, HEALTH_CHECKS, MACHINES, MACHINES_NAMESPACE } from "./names.ts";

/** The Machines, MachineHealthChecks and ClusterVersion of one OpenShift cluster. */
export class OpenShiftSource extends SoleSource {
  readonly #machines: ObjectCache<OpenShiftMachine>;
  readonly #checks: ObjectCache<OpenShiftHealthCheck>;
  readonly #versions: ObjectCache<ClusterVersion>;
  readonly #guard: OpenShiftGuard;
  /** The ClusterVersion has no namespace, so it is read with the credentials for Nodes. */
  readonly #workload: KubeClient = this.openWorkload();
  readonly #stopRefreshing = keepCredentialsFresh(this.#workload, this.options.intervals);

  constructor(options: LinkOptions) {
    super(options);
    const onChange = (): void => this.emit({ kind: "cluster" });
    const shared = {
      client: this.client,
      namespace: options.target.namespace ?? MACHINES_NAMESPACE,
      method: options.method,
      onReset: (): void => this.emit({ kind: "reset" }),
    };
    this.#checks = new ObjectCache({ ...shared, resource: HEALTH_CHECKS, parse: parseOpenShiftHealthCheck, onChange });
    this.#versions = new ObjectCache({
      ...shared,
      client: this.#workload,
      namespace: null,
      resource: CLUSTER_VERSIONS,
      // A refusal must not pass for a cluster that is not upgrading.
      emptyOn: ["notFound"],
      parse: parseClusterVersion,
      onChange,
    });
    this.#machines = new ObjectCache({
      ...shared,
      resource: MACHINES,
      parse: parseOpenShiftMachine,
      onChange: (change) => this.#machineChanged(change),
    });
    this.#guard = new OpenShiftGuard({
      client: this.client,
      machines: this.#machines,
      checks: this.#checks,
      lease: options.guardLease,
      subscribe: (listener) => this.subscribe(listener),
    });
  }

  override link(apiVersion: string): Link {
    return { ...super.link(apiVersion), guard: { client: this.client, source: () => this.#guard } };
  }

  facts(): ClusterFacts {
    // One that came to power-cycle hosts after we paused it is not enforced while its pause is being lifted.
    const checks = this.#checks
      .values()
      .map((each) => (each.powerCycles ? each : withGuard(each, this.options.guardLease)));
    return openShiftFacts(checks, this.#versions.values());
  }

  entries(): MachineEntry[] {
    return this.#machines.values();
  }

  problems(): ObjectProblem[] {
    const others = [...this.#checks.values(), ...this.#versions.values()];
    return [...problemsOf(others), ...this.caches().flatMap((cache) => cache.nameless())];
  }

  async read(uid: string): Promise<LiveMachine | null> {
    const read = await this.readMachine(this.#machines, uid);
    if (!read) return null;
    const subject = { client: this.client, resource: MACHINES, object: read.value };
    return {
      entry: read.value,
      eventSubject: subject,
      replace: (write) => this.deleteMachine(this.#machines, MACHINES, read, write),
      async request(ref, write) {
        const template = await readTemplate(subject.client, ref, ref.namespace ?? read.value.namespace, write.signal);
        return requestForMachine(subject, { ref, template, labels: {} }, write);
      },
      // A Machine that is still here, and not being deleted, shows nothing of a Replace.
      withdraw: async (steps, _recovered, write) => {
        const deleted = await deleteMachineRequests(subject, templatesOf(steps), write);
        return (await this.#guard.withdraw(read, write)) || deleted;
      },
      invalidatePendingWrite: (write) => invalidatePendingWrite(this.#machines, read, write),
    };
  }

  override close(): void {
    super.close();
    this.#stopRefreshing();
    this.#workload.close();
  }

  protected caches(): AnyCache[] {
    return [this.#machines, this.#checks, this.#versions];
  }

  #machineChanged({ before, after }: Change<OpenShiftMachine>): void {
    if (before && before.uid !== after?.uid) this.emit({ kind: "machineGone", uid: before.uid });
    if (after) this.emit({ kind: "machine", entry: after });
  }
}

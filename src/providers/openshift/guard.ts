import type { TemplateRef } from "../../core/model/policy.ts";
import { matchesSelector } from "../../core/selector.ts";
import type { KubeClient } from "../../kube/client.ts";
import type { LiveObject, ObjectCache } from "../feed/object-cache.ts";
import type { MachineSource } from "../feed/source.ts";
import type { GuardSource } from "../guard/contract.ts";
import { isSameInstallation } from "../guard/pause.ts";
import { digText } from "../objects/fields.ts";
import { problemWith } from "../objects/object.ts";
import { objectPath } from "../resource.ts";
import { REMEDIATION_ANNOTATION } from "../tags.ts";
import type { Write } from "../writes/live-machine.ts";
import { requestResource } from "../writes/templates.ts";
import type { OpenShiftHealthCheck } from "./health-check.ts";
import type { OpenShiftMachine } from "./machine.ts";
import { HEALTH_CHECKS, TAKEN_OVER_ANNOTATION } from "./names.ts";

interface Dependencies extends Pick<MachineSource, "subscribe"> {
  client: KubeClient;
  machines: ObjectCache<OpenShiftMachine>;
  checks: ObjectCache<OpenShiftHealthCheck>;
  /** The name of our Lease. */
  lease: string | undefined;
}

/**
 * A check's request to a remediator leaves no trace on the Machine, and a paused check never deletes it. So each Machine
 * of a check that has a template is looked at once after the pause, and annotated if it has a request.
 */
export class OpenShiftGuard implements GuardSource {
  #lookedAt = new Set<string>();

  constructor(private readonly dependencies: Dependencies) {}

  current(): ReturnType<GuardSource["current"]> {
    const { checks, machines } = this.dependencies;
    if (checks.freshness.kind !== "current" || machines.freshness.kind !== "current") return null;
    const pausable = checks.values().map((each) => ({
      ...each,
      problem: each.powerCycles ? problemWith(HEALTH_CHECKS.kind, each, "it power-cycles hosts") : each.problem,
      templateRef: each.check?.remediation?.templateRef ?? null,
    }));
    // Its controller runs in the cluster that it checks, so it sees the Nodes whenever its API server answers.
    return { cache: checks, checks: pausable, controllerConnected: true };
  }

  leftovers(): string[] {
    const onStandby = this.dependencies.machines
      .values()
      .filter((machine) => this.#templatesOnStandby(machine).length > 0);
    const uids = onStandby.map(({ uid }) => uid);
    // One whose check has run since must be looked at again.
    this.#lookedAt = new Set(uids.filter((uid) => this.#lookedAt.has(uid)));
    return uids.filter((uid) => !this.#lookedAt.has(uid));
  }

  async takeOver(uid: string, signal: AbortSignal): Promise<void> {
    const { machines } = this.dependencies;
    const machine = machines.values().find((each) => each.uid === uid);
    if (machine?.facts.handOver === null) {
      const requests = await this.#requestsOf(machine, this.#templatesOnStandby(machine), signal);
      const read = requests.length > 0 ? await machines.read(machine.namespace, machine.name) : null;
      if (read?.value.uid === uid) await this.#annotate(read, "request", signal);
    }
    this.#lookedAt.add(uid);
  }

  /** Deletes a request that was taken over, and says whether there was one. */
  async withdraw(read: LiveObject<OpenShiftMachine>, { signal }: Write): Promise<boolean> {
    const { client, checks } = this.dependencies;
    if (read.value.facts.handOver?.takenOver === undefined) return false;
    const requests = await this.#requestsOf(read.value, templatesFor(read.value, checks.values()), signal);
    for (const path of requests) await client.deleteIfPresent(path, {}, { signal });
    // Last, since it is what tells a later attempt that there may be a request.
    await this.#annotate(read, null, signal);
    return true;
  }

  subscribe(listener: () => void): () => void {
    return this.dependencies.subscribe(({ kind }) => (kind === "reset" || kind === "cluster") && listener());
  }

  #templatesOnStandby(machine: OpenShiftMachine): TemplateRef[] {
    const { checks, lease } = this.dependencies;
    return templatesFor(
      machine,
      checks.values().filter(({ tags }) => isSameInstallation(tags.pausedFor, lease)),
    );
  }

  /** The paths of the Machine's open requests that we did not make. */
  async #requestsOf(
    { namespace, name }: OpenShiftMachine,
    refs: TemplateRef[],
    signal: AbortSignal,
  ): Promise<string[]> {
    const { client } = this.dependencies;
    const paths: string[] = [];
    for (const ref of refs) {
      const resource = await requestResource(client, ref, signal);
      const path = resource && objectPath(resource, namespace, name);
      const request = path ? await client.find(path, { signal }) : null;
      const isOpen = request !== null && digText(request, "metadata", "deletionTimestamp") === null;
      if (path && isOpen && digText(request, "metadata", "annotations", REMEDIATION_ANNOTATION) === null)
        paths.push(path);
    }
    return paths;
  }

  async #annotate(read: LiveObject<OpenShiftMachine>, value: string | null, signal: AbortSignal): Promise<void> {
    const metadata = { annotations: { [TAKEN_OVER_ANNOTATION]: value } };
    await this.dependencies.machines.patch(read, { metadata }, { signal });
  }
}

function templatesFor({ facts }: OpenShiftMachine, checks: OpenShiftHealthCheck[]): TemplateRef[] {
  return checks.flatMap(({ check }) =>
    check?.remediation?.templateRef && matchesSelector(check.selector, facts.labels)
      ? check.remediation.templateRef
      : [],
  );
}

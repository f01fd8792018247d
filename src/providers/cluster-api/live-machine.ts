import { findCondition } from "../../core/judge/match.ts";
import type { Step, TemplateRef } from "../../core/model/policy.ts";
import type { KubeClient } from "../../kube/client.ts";
import type { LiveObject, ObjectCache } from "../feed/object-cache.ts";
import { groupOf, type Resource } from "../resource.ts";
import type { EventSubject } from "../writes/events.ts";
import { forestall } from "../writes/forestall.ts";
import { type LiveMachine, templatesOf, type Write } from "../writes/live-machine.ts";
import { createRequest, deleteRequest, readTemplate, requestResource } from "../writes/templates.ts";
import { ConditionList } from "./condition-list.ts";
import { ANNOTATION_TAG, MARKED_REASON, MESSAGE_TAG } from "./hand-over.ts";
import type { CapiMachine } from "./machine.ts";
import {
  CLUSTER_NAME_LABEL,
  EXTERNALLY_REMEDIATED,
  HEALTH_CHECK_SUCCEEDED,
  OWNER_REMEDIATED,
  REMEDIATE_ANNOTATION,
} from "./names.ts";

const WAITING = "WaitingForRemediation";
const CLONED_FROM_NAME = "cluster.x-k8s.io/cloned-from-name";
const CLONED_FROM_GROUP_KIND = "cluster.x-k8s.io/cloned-from-groupkind";
/** What a MachineHealthCheck makes of the annotation, in v1beta2 and in v1beta1. */
const ANNOTATION_REASONS = new Set(["HasRemediateAnnotation", "HasRemediateMachineAnnotation"]);

export interface CapiReading {
  client: KubeClient;
  resource: Resource;
  machines: ObjectCache<CapiMachine>;
  read: LiveObject<CapiMachine>;
  /** Whether a MachineHealthCheck selects it. That one rewrites `HealthCheckSucceeded`, so we must not. */
  selected(): boolean;
}

/** Hands a Machine to its owner or to a remediator, as a MachineHealthCheck would. */
export class CapiLiveMachine implements LiveMachine {
  readonly entry: CapiMachine;
  readonly eventSubject: EventSubject;
  readonly #reading: CapiReading;
  #patchedByWithdrawal = false;

  constructor(reading: CapiReading) {
    this.#reading = reading;
    this.entry = reading.read.value;
    this.eventSubject = { client: reading.client, resource: reading.resource, object: this.entry };
  }

  async replace(write: Write): Promise<boolean> {
    const { read } = this.#reading;
    const list = new ConditionList(read.raw);
    if (list.is(HEALTH_CHECK_SUCCEEDED, "False") && list.is(OWNER_REMEDIATED, "False")) return false;
    if (this.#reading.selected()) {
      if (this.entry.marks.annotation !== null) return false;
      await this.#annotate(read, ANNOTATION_TAG + write.remediationId, write);
      return true;
    }
    condemn(list, write);
    // The owner reports its progress and its refusals in this condition, so one that exists is left as it is.
    if (!list.is(OWNER_REMEDIATED, "False")) {
      list.set({ type: OWNER_REMEDIATED, status: "False", reason: WAITING, message: "Waiting for remediation" });
    }
    return (await this.#save(list, write)) !== read;
  }

  async request(ref: TemplateRef, write: Write): Promise<boolean> {
    const { client, resource, read } = this.#reading;
    const { name, namespace, clusterName, marks } = this.entry;
    const template = await readTemplate(client, ref, ref.namespace ?? namespace, write.signal);
    const list = new ConditionList(read.raw);
    if (marks.verdict === null && !this.#reading.selected()) {
      // Beside our verdict, one that is left over would get the Machine deleted instead.
      if (list.is(OWNER_REMEDIATED, "False")) list.remove(OWNER_REMEDIATED);
      condemn(list, write);
    }
    if (marks.verdict !== "theirs" || marks.external === null) {
      const message = `${MESSAGE_TAG}requested from ${ref.kind} ${ref.name}`;
      list.set({ type: EXTERNALLY_REMEDIATED, status: "False", reason: WAITING, message });
    }
    // The conditions go first, because only that write carries the reading's preconditions.
    await this.#save(list, write);
    const metadata = {
      owner: { resource, object: this.entry },
      labels: { [CLUSTER_NAME_LABEL]: clusterName },
      annotations: { [CLONED_FROM_NAME]: ref.name, [CLONED_FROM_GROUP_KIND]: `${ref.kind}.${groupOf(ref.apiVersion)}` },
      templateAnnotation: CLONED_FROM_NAME,
    };
    return createRequest({ client, resource: template.requests, namespace, name }, template, metadata, write);
  }

  async withdraw(steps: Step[], write: Write): Promise<boolean> {
    const { client, read } = this.#reading;
    const { name, namespace, marks } = this.entry;
    const list = new ConditionList(read.raw);
    if (marks.verdict === "ours" || this.#outlivedItsCheck()) {
      const message = MESSAGE_TAG + write.message;
      list.set({ type: HEALTH_CHECK_SUCCEEDED, status: "True", reason: "WithdrawnByFleetmedic", message });
      // A recent MachineSet would clear this itself, but other owners leave it to spring on the next verdict.
      if (list.is(OWNER_REMEDIATED, "False")) list.remove(OWNER_REMEDIATED);
    }
    if (marks.external === "ours") list.remove(EXTERNALLY_REMEDIATED);
    let latest = await this.#save(list, write);
    if (marks.annotation === "ours") latest = await this.#annotate(latest, null, write);

    this.#patchedByWithdrawal = latest !== read;
    let changed = this.#patchedByWithdrawal;
    for (const ref of templatesOf(steps)) {
      const resource = await requestResource(client, ref, write.signal);
      if (resource && (await deleteRequest({ client, resource, namespace, name }, write))) changed = true;
    }
    return changed;
  }

  async forestall(write: Write): Promise<void> {
    if (!this.#patchedByWithdrawal) await forestall(this.#reading.machines, this.#reading.read, write);
  }

  /** A MachineHealthCheck turned our annotation into conditions, and is no longer there to turn them back. */
  #outlivedItsCheck(): boolean {
    const { marks, facts } = this.entry;
    const reason = findCondition(facts.conditions, HEALTH_CHECK_SUCCEEDED)?.reason ?? "";
    return marks.annotation === "ours" && ANNOTATION_REASONS.has(reason) && !this.#reading.selected();
  }

  async #save(list: ConditionList, { signal }: Write): Promise<LiveObject<CapiMachine>> {
    const { machines, read } = this.#reading;
    const conditions = list.edited();
    return conditions ? machines.patch(read, { status: { conditions } }, { signal, subresource: "status" }) : read;
  }

  #annotate(read: LiveObject<CapiMachine>, value: string | null, write: Write): Promise<LiveObject<CapiMachine>> {
    const metadata = { annotations: { [REMEDIATE_ANNOTATION]: value } };
    return this.#reading.machines.patch(read, { metadata }, { signal: write.signal });
  }
}

function condemn(list: ConditionList, { message }: Write): void {
  list.set({ type: HEALTH_CHECK_SUCCEEDED, status: "False", reason: MARKED_REASON, message: MESSAGE_TAG + message });
}

import type { MirroredCheck } from "../../core/model/facts.ts";
import type { TemplateRef } from "../../core/model/policy.ts";
import { type Step, templatesOf, traitsOf } from "../../core/steps/index.ts";
import type { KubeClient } from "../../kube/client.ts";
import { isKubeError } from "../../kube/errors.ts";
import type { LiveObject, ObjectCache } from "../feed/object-cache.ts";
import { objectPath, type Resource } from "../resource.ts";
import { WITHDRAWN_ANNOTATION } from "../tags.ts";
import type { EventSubject } from "../writes/events.ts";
import { WriteFailure } from "../writes/failure.ts";
import { invalidatePendingWrite } from "../writes/invalidate.ts";
import { type LiveMachine, type Write } from "../writes/live-machine.ts";
import { deleteMachineRequests, requestForMachine } from "../writes/machine-requests.ts";
import { readTemplate, requestResource } from "../writes/templates.ts";
import { type ConditionList, MachineConditions } from "./condition-list.ts";
import {
  ANNOTATION_REASONS,
  ANNOTATION_TAG,
  MARKED_REASON,
  MESSAGE_TAG,
  WAITING_MESSAGE,
  WAITING_REASON,
} from "./hand-over.ts";
import type { CapiMachine } from "./machine.ts";
import {
  CLUSTER_NAME_LABEL,
  EXTERNALLY_REMEDIATED,
  HEALTH_CHECK_SUCCEEDED,
  OWNER_REMEDIATED,
  REMEDIATE_ANNOTATION,
} from "./names.ts";

export interface CapiReading {
  client: KubeClient;
  resource: Resource;
  machines: ObjectCache<CapiMachine>;
  read: LiveObject<CapiMachine>;
  /** The MachineHealthChecks that select it, paused ones included. */
  checks(): MirroredCheck[];
}

/** Hands a Machine to its owner or to a remediator, as a MachineHealthCheck would. */
export class CapiLiveMachine implements LiveMachine {
  readonly entry: CapiMachine;
  readonly eventSubject: EventSubject;
  #patchedByWithdrawal = false;

  constructor(private readonly reading: CapiReading) {
    this.entry = reading.read.value;
    this.eventSubject = { client: reading.client, resource: reading.resource, object: this.entry };
  }

  async replace(write: Write): Promise<boolean> {
    const { read } = this.reading;
    const conditions = new MachineConditions(read.raw);
    const lacking = conditions.heeded.filter((list) => !isHandedToOwner(list));
    if (lacking.length === 0) return false;
    if (this.#isChecked()) {
      if (this.entry.marks.annotation !== null) return false;
      await this.#annotate({ [REMEDIATE_ANNOTATION]: ANNOTATION_TAG + write.remediationId }, write);
      return true;
    }
    if (this.#isInOthersHands()) return false;
    for (const list of lacking) {
      condemn(list, write);
      // The owner reports its progress and its refusals in this condition, so one that exists is left as it is.
      if (!list.is(OWNER_REMEDIATED, "False")) {
        list.set({ type: OWNER_REMEDIATED, status: "False", reason: WAITING_REASON, message: WAITING_MESSAGE });
      }
    }
    return (await this.#save(read, conditions, write)) !== read;
  }

  async request(ref: TemplateRef, write: Write): Promise<boolean> {
    const { client, read } = this.reading;
    const { namespace, clusterName, marks, facts } = this.entry;
    const template = await readTemplate(client, ref, ref.namespace ?? namespace, write.signal);
    const conditions = new MachineConditions(read.raw);
    const checked = this.#isChecked();
    for (const list of conditions.heeded) {
      dropIdleOwnerCondition(list);
      if (
        !checked &&
        (marks.verdict !== "ours" || facts.handOver?.progress === "refused") &&
        !this.#isInOthersHands()
      ) {
        // Beside our verdict, one that is left over would get the Machine deleted instead, or end this step at once.
        list.removeIfFalse(OWNER_REMEDIATED);
        condemn(list, write);
      }
      if (!checked || marks.verdict !== "theirs" || marks.external === null) {
        const message = `${MESSAGE_TAG}requested from ${ref.kind} ${ref.name}`;
        list.set({ type: EXTERNALLY_REMEDIATED, status: "False", reason: WAITING_REASON, message });
      }
    }
    // The conditions go first, because only that write carries the reading's preconditions.
    await this.#save(read, conditions, write);
    const labels = { [CLUSTER_NAME_LABEL]: clusterName };
    return requestForMachine(this.eventSubject, { ref, template, labels }, write);
  }

  async withdraw(steps: Step[], recovered: boolean, write: Write): Promise<boolean> {
    const { read } = this.reading;
    const { marks } = this.entry;
    // The annotation goes first, or a MachineHealthCheck would pass it on again.
    const removal = { [REMEDIATE_ANNOTATION]: null, [WITHDRAWN_ANNOTATION]: read.raw.metadata.resourceVersion };
    const unannotated = marks.annotation === "ours" ? await this.#annotate(removal, write) : read;

    const conditions = new MachineConditions(unannotated.raw);
    const replacing = steps.some((step) => traitsOf(step).replaces);
    const passedOn = replacing && marks.annotation !== "theirs" ? conditions.all.filter(isPassedOn) : [];
    // Before the conditions go, since they are what tells a later attempt that there may be such a request.
    const takenOver = this.entry.facts.handOver?.takenOver === "request";
    const obstacle =
      takenOver || passedOn.some((list) => list.is(EXTERNALLY_REMEDIATED, "False"))
        ? await this.#deleteRequestsOfChecks(passedOn.some(isHandedToOwner), write)
        : null;
    // Where these steps name no template, our request cannot be found, and its condition stays to show that.
    const requested = takenOver || (marks.external === "ours" && templatesOf(steps).length > 0);
    for (const list of conditions.all) {
      if (requested || passedOn.includes(list)) list.removeIfFalse(EXTERNALLY_REMEDIATED);
      if (passedOn.includes(list)) retract(list, false, write);
      else if (list.reasonForFalse(HEALTH_CHECK_SUCCEEDED) === MARKED_REASON) retract(list, recovered, write);
      dropIdleOwnerCondition(list);
    }
    this.#patchedByWithdrawal = (await this.#save(unannotated, conditions, write)) !== read;

    const deleted = await deleteMachineRequests(this.eventSubject, templatesOf(steps), write);
    if (obstacle !== null) throw new WriteFailure(obstacle, { retryable: false });
    return deleted || this.#patchedByWithdrawal;
  }

  async invalidatePendingWrite(write: Write): Promise<void> {
    if (!this.#patchedByWithdrawal) await invalidatePendingWrite(this.reading.machines, this.reading.read, write);
  }

  /** A running MachineHealthCheck rewrites `HealthCheckSucceeded`, and heeds the annotation. A paused one does neither. */
  #isChecked(): boolean {
    return this.reading.checks().some(({ paused }) => !paused);
  }

  /** Someone else has handed it to an owner that will act on that. */
  #isInOthersHands(): boolean {
    return this.entry.facts.handOver?.needsCheck === false;
  }

  /** A check with a `templateRef` passes our annotation on as a request. Returns why that request remains, if it does. */
  async #deleteRequestsOfChecks(handedToOwner: boolean, { signal }: Write): Promise<string | null> {
    const { client } = this.reading;
    const { name, namespace } = this.entry;
    const checks = this.reading.checks();
    if (checks.length === 0 && !handedToOwner) {
      return `A MachineHealthCheck that is gone made a remediation request named ${name} from our mark, of a kind that is no longer known.`;
    }
    for (const ref of checks.flatMap(({ remediation }) => remediation?.templateRef ?? [])) {
      const resource = await requestResource(client, ref, signal);
      try {
        if (resource) await client.deleteIfPresent(objectPath(resource, namespace, name), {}, { signal });
      } catch (error) {
        if (!isKubeError(error, "permission", "invalid")) throw error;
        return `A MachineHealthCheck made the ${resource?.kind} ${name} from our mark, and deleting it is refused: ${error.message}`;
      }
    }
    return null;
  }

  async #save(
    read: LiveObject<CapiMachine>,
    conditions: MachineConditions,
    { signal }: Write,
  ): Promise<LiveObject<CapiMachine>> {
    const status = conditions.statusPatch();
    return status ? this.reading.machines.patch(read, { status }, { signal, subresource: "status" }) : read;
  }

  #annotate(annotations: object, { signal }: Write): Promise<LiveObject<CapiMachine>> {
    return this.reading.machines.patch(this.reading.read, { metadata: { annotations } }, { signal });
  }
}

function isHandedToOwner(list: ConditionList): boolean {
  return list.is(HEALTH_CHECK_SUCCEEDED, "False") && list.is(OWNER_REMEDIATED, "False");
}

/** A MachineHealthCheck made this verdict of the annotation, and keeps it for as long as one of its own timers runs. */
function isPassedOn(list: ConditionList): boolean {
  return ANNOTATION_REASONS.has(list.reasonForFalse(HEALTH_CHECK_SUCCEEDED) ?? "");
}

/** True would call a sick Machine healthy, and False or Unknown would keep it from being Ready once it has recovered. */
function retract(list: ConditionList, healthy: boolean, write: Write): void {
  const message = MESSAGE_TAG + write.message;
  if (healthy) list.set({ type: HEALTH_CHECK_SUCCEEDED, status: "True", reason: "WithdrawnByFleetmedic", message });
  else list.removeIfFalse(HEALTH_CHECK_SUCCEEDED);
}

/** Left alone, it would get the Machine deleted at the next verdict, even one that asks only for a reboot. */
function dropIdleOwnerCondition(list: ConditionList): void {
  if (!list.is(HEALTH_CHECK_SUCCEEDED, "False")) list.removeIfFalse(OWNER_REMEDIATED);
}

function condemn(list: ConditionList, { message }: Write): void {
  list.set({ type: HEALTH_CHECK_SUCCEEDED, status: "False", reason: MARKED_REASON, message: MESSAGE_TAG + message });
}

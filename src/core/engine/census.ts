import type { NodeFacts } from "../model/facts.ts";
import type { Cohort, NodeTraits } from "../model/incident.ts";
import { type Tracked, zoneOf } from "./tracked.ts";

export function traitsOfNode({ cloud, region, zone, zoneId, osImage, kubeletVersion }: NodeFacts): NodeTraits {
  return { cloud, region, zone, zoneId, osImage, kubeletVersion };
}

/** One cluster's Nodes, counted by their traits and by whether they have failed. */
export class Cohorts {
  /** Whether a count has changed since this was last cleared. */
  changed = true;
  readonly #byKey = new Map<string, Cohort>();

  /** Counts the Machine's Node if it counts towards its own cluster's outages, and as failed by the same test. */
  count(machine: Tracked): void {
    const { node } = machine.contribution ?? {};
    if (!node) return this.remove(machine);
    const traits = this.traitsOf(machine);
    const failed = node.down || node.rules.length > 0;
    if (machine.cohort?.failed === failed && sameTraits(machine.cohort, traits)) return;
    this.remove(machine);
    const key = keyOf(traits, failed);
    machine.cohort = this.#byKey.get(key) ?? { ...traits, failed, nodes: 0 };
    machine.cohort.nodes++;
    this.#byKey.set(key, machine.cohort);
    this.changed = true;
  }

  remove(machine: Tracked): void {
    const { cohort } = machine;
    if (cohort === null) return;
    machine.cohort = null;
    if (--cohort.nodes === 0) this.#byKey.delete(keyOf(cohort, cohort.failed));
    this.changed = true;
  }

  list(): Cohort[] {
    return Array.from(this.#byKey.values(), (cohort) => ({ ...cohort }));
  }

  /** Those of its Node, as it is or last was. A Machine that has had none is placed with the Nodes of its failure domain. */
  traitsOf(machine: Tracked): NodeTraits {
    const { observation, memory } = machine;
    const zone = zoneOf(machine);
    if (observation.node.kind === "present") return { ...traitsOfNode(observation.node.facts), zone };
    if (memory.nodeTraits !== undefined) return { ...memory.nodeTraits, zone };
    const { cloud = null, region = null, zoneId = null } = this.#neighbourIn(zone) ?? {};
    return { cloud, region, zone, zoneId, osImage: null, kubeletVersion: observation.machine.kubernetesVersion };
  }

  #neighbourIn(zone: string | null): Cohort | undefined {
    for (const cohort of this.#byKey.values()) if (cohort.zone === zone && cohort.cloud !== null) return cohort;
    return undefined;
  }
}

function keyOf({ cloud, region, zone, zoneId, osImage, kubeletVersion }: NodeTraits, failed: boolean): string {
  return JSON.stringify([cloud, region, zone, zoneId, osImage, kubeletVersion, failed]);
}

export function sameTraits(a: NodeTraits, b: NodeTraits): boolean {
  const samePlace = a.zone === b.zone && a.zoneId === b.zoneId && a.region === b.region && a.cloud === b.cloud;
  return samePlace && a.osImage === b.osImage && a.kubeletVersion === b.kubeletVersion;
}

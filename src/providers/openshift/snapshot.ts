import { groupBy } from "../../core/lists.ts";
import type { ObjectProblem } from "../../core/model/facts.ts";
import type { HealthCheck } from "../objects/health-check.ts";
import { problemsOf, qualifiedName } from "../objects/object.ts";
import type { UnjoinedCluster } from "../objects/unjoined.ts";
import { openShiftFacts } from "./cluster-facts.ts";
import { parseOpenShiftHealthCheck } from "./health-check.ts";
import { type OpenShiftMachine, parseOpenShiftMachine } from "./machine.ts";

/** The Machine API's objects in a dump. A check selects the Machines of its namespace, so each namespace is a cluster. */
export class OpenShiftObjects {
  readonly #machines = new Map<string, OpenShiftMachine>();
  readonly #checks = new Map<string, HealthCheck>();

  add(kind: string, raw: unknown): void {
    if (kind === "Machine") {
      const machine = parseOpenShiftMachine(raw);
      this.#machines.set(qualifiedName(machine), machine);
    } else if (kind === "MachineHealthCheck") {
      const check = parseOpenShiftHealthCheck(raw);
      this.#checks.set(qualifiedName(check), check);
    }
  }

  problems(): ObjectProblem[] {
    return problemsOf([...this.#checks.values(), ...this.#machines.values()]);
  }

  clusters(): UnjoinedCluster[] {
    const checks = groupBy(this.#checks.values(), ({ namespace }) => namespace);
    return [...groupBy(this.#machines.values(), ({ namespace }) => namespace)].map(([namespace, machines]) => ({
      name: machines.find(({ clusterName }) => clusterName !== null)?.clusterName ?? "cluster",
      namespace,
      labels: {},
      facts: openShiftFacts(checks.get(namespace) ?? [], []),
      entries: machines,
    }));
  }
}

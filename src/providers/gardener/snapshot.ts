import { groupBy } from "../../core/lists.ts";
import type { ObjectProblem } from "../../core/model/facts.ts";
import { problemsOf, qualifiedName } from "../objects/object.ts";
import type { UnjoinedCluster } from "../objects/unjoined.ts";
import { gardenerFacts } from "./cluster-facts.ts";
import { type GardenerMachine, parseGardenerMachine } from "./machine.ts";
import { type FindOwner, type GardenerOwner, parseGardenerOwner } from "./owners.ts";
import { gardenerEntry } from "./preservation.ts";

/** The machine-controller-manager objects of a dump. Each namespace is one shoot, and gives it its name. */
export class GardenerObjects {
  readonly #machines = new Map<string, GardenerMachine>();
  readonly #owners = new Map<string, GardenerOwner>();

  add(kind: string, raw: unknown): void {
    if (kind === "Machine") {
      const machine = parseGardenerMachine(raw);
      this.#machines.set(qualifiedName(machine), machine);
    } else if (kind === "MachineSet" || kind === "MachineDeployment") {
      const owner = parseGardenerOwner(raw, kind);
      this.#owners.set(`${kind}/${qualifiedName(owner)}`, owner);
    }
  }

  problems(): ObjectProblem[] {
    return problemsOf([...this.#owners.values(), ...this.#machines.values()]);
  }

  clusters(): UnjoinedCluster[] {
    return [...groupBy(this.#machines.values(), ({ namespace }) => namespace)].map(([namespace, machines]) => {
      const findOwner: FindOwner = (kind, name) => this.#owners.get(`${kind}/${qualifiedName({ namespace, name })}`);
      return {
        name: namespace || "default",
        namespace,
        labels: {},
        facts: gardenerFacts(machines, findOwner),
        entries: machines.map((machine) => gardenerEntry(machine, findOwner)),
      };
    });
  }
}

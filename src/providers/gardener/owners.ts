import { z } from "zod";
import { conditions, section, trueSince } from "../objects/fields.ts";
import { metadata, type Parsed, readObject } from "../objects/object.ts";

export type OwnerKind = "MachineSet" | "MachineDeployment";

export interface GardenerOwner extends Parsed {
  kind: OwnerKind;
  frozen: boolean;
  autoPreserveMax: number;
}

export type FindOwner = (kind: OwnerKind, name: string) => GardenerOwner | undefined;

const schema = z.object({
  metadata,
  spec: section({ autoPreserveFailedMachineMax: z.number().nullish() }),
  status: section({ conditions, machineSetCondition: conditions }),
});

export function parseGardenerOwner(raw: unknown, kind: OwnerKind): GardenerOwner {
  const { identity, data, problem } = readObject(raw, kind, schema);
  const reported = [...data.status.conditions, ...data.status.machineSetCondition];
  return {
    ...identity,
    problem,
    kind,
    frozen: "freeze" in data.metadata.labels || trueSince(reported, "Frozen") !== null,
    autoPreserveMax: data.spec.autoPreserveFailedMachineMax ?? 0,
  };
}

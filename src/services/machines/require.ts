import type { Db } from "../../store/database.ts";
import { type MachineKey, readMachinesByKey } from "../../store/machine-reads.ts";
import { createReader } from "../../store/reader.ts";
import { type Caller, type Role, scopeOf } from "../caller.ts";
import { requireCluster } from "../clusters/require.ts";
import { refusal } from "../errors.ts";
import type { MachineView } from "./read.ts";

/** The Machine that a change is aimed at. One that the caller may not see is refused just as one that does not exist. */
export async function requireMachine(
  db: Db,
  caller: Caller,
  role: Role,
  key: MachineKey,
): Promise<Omit<MachineView, "coverage">> {
  const [machine] = await readMachinesByKey(createReader(db), scopeOf(caller, "VIEWER"), [key]);
  if (!machine) throw refusal("NOT_FOUND", "machineId", "There is no such Machine.");
  const cluster = await requireCluster(db, caller, role, key.clusterId, "machineId");
  if (machine.goneAt !== null) throw refusal("WRONG_STATE", "machineId", `Machine ${machine.name} is gone.`);
  return { ...machine, cluster };
}

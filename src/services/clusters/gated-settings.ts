import { MANAGEMENT_LABEL, type Labels, type Mode } from "../../core/model/basics.ts";
import type { Db } from "../../store/database.ts";
import type { Backend } from "../context.ts";
import { type GateOptions, type Passed, throughGate } from "../previews/gate.ts";
import type { LabelsInput } from "./inputs.ts";

/**
 * Writes the settings of a registration's clusters, or of those among them that have `identity`. Labels choose a
 * cluster's policies and the mode lets them act, so both pass the gate. A move away from enforcing never waits for it.
 */
export async function writeSettings(
  tx: Db,
  { now }: Pick<Backend, "now">,
  target: { registrationName: string; identity?: Labels },
  input: GateOptions & LabelsInput & { mode?: Mode | null },
  write: () => Promise<void>,
): Promise<Omit<Passed<void>, "result">> {
  const mayEnforce = input.mode === "ENFORCE" || input.mode === null;
  if (!mayEnforce && !input.setLabels && !input.removeLabels) {
    await write();
    return { condemnedCount: 0, notices: [] };
  }
  const matchLabels = { ...target.identity, [MANAGEMENT_LABEL]: target.registrationName };
  return throughGate(tx, { scope: { kind: "selected", selectors: [{ matchLabels }] }, now }, input, write);
}

import { MANAGEMENT_LABEL, type Labels, type Mode } from "../../core/model/basics.ts";
import type { Db } from "../../store/database.ts";
import type { Backend } from "../context.ts";
import { type HandBackOptions, throughHandBack } from "../guard/hand-back.ts";
import { type GateOptions, type Passed, throughGate } from "../previews/gate.ts";
import type { LabelsInput } from "./inputs.ts";

/**
 * Writes the settings of a registration's clusters, or of those among them that have `identity`. Labels choose a
 * cluster's policies and the mode lets them act, so both pass the gate. A move away from enforcing never waits for it,
 * but may hand guarded checks back.
 */
export async function writeSettings(
  tx: Db,
  { now }: Pick<Backend, "now">,
  target: { registrationName: string; identity?: Labels },
  input: GateOptions & HandBackOptions & LabelsInput & { mode?: Mode | null },
  write: () => Promise<void>,
): Promise<Omit<Passed<void>, "result">> {
  const mayEnforce = input.mode === "ENFORCE" || input.mode === null;
  const matchLabels = { ...target.identity, [MANAGEMENT_LABEL]: target.registrationName };
  const gated = async (): Promise<Omit<Passed<void>, "result">> => {
    if (mayEnforce || input.setLabels || input.removeLabels)
      return throughGate(tx, { scope: { kind: "selected", selectors: [{ matchLabels }] }, now }, input, write);
    await write();
    return { condemnedCount: 0, notices: [] };
  };
  const { result, notices } = await throughHandBack(
    tx,
    { registrationNames: [target.registrationName], now },
    input,
    gated,
  );
  return { condemnedCount: result.condemnedCount, notices: [...result.notices, ...notices] };
}

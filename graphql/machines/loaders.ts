import { type MachineView, machinesByKey } from "../../src/services/machines/read.ts";
import type { MachineKey } from "../../src/store/machine-reads.ts";
import type { ApiContext } from "../context.ts";
import { machineKeyText, parseMachineKey } from "../ids.ts";
import { defineLoader } from "../loader.ts";

export const loadMachineByText = defineLoader(async (context, texts: string[]) => {
  const machines = await machinesByKey(
    context,
    texts.flatMap((text) => parseMachineKey(text) ?? []),
  );
  return new Map(machines.map((machine) => [machineKeyText(machine), machine]));
});

export function loadMachine(context: ApiContext, key: MachineKey): Promise<MachineView | null> {
  return loadMachineByText(context, machineKeyText(key));
}

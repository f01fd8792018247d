import type { Area } from "../area.ts";
import { historyResolvers } from "./history.ts";
import { loadMachineByText } from "./loaders.ts";
import { machineResolvers } from "./machines.ts";

export const machines: Area = {
  resolvers: [machineResolvers, historyResolvers],
  nodes: { Machine: loadMachineByText },
};

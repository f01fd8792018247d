import type { Resource } from "../resource.ts";
import { API_VERSION } from "./machine.ts";

export const MACHINES: Resource = { apiVersion: API_VERSION, kind: "Machine", plural: "machines" };
export const MACHINE_SETS: Resource = { apiVersion: API_VERSION, kind: "MachineSet", plural: "machinesets" };
export const MACHINE_DEPLOYMENTS: Resource = {
  apiVersion: API_VERSION,
  kind: "MachineDeployment",
  plural: "machinedeployments",
};

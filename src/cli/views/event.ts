import { clock, stateCell } from "../format.ts";
import type { EventFragment } from "../generated/operations.ts";
import type { Cell } from "../output.ts";

export const EVENT_HEADERS = ["TIME", "SEVERITY", "TYPE", "CLUSTER", "MACHINE", "MESSAGE"];

export function eventRow({
  occurredAt,
  severity,
  type,
  cluster,
  clusterName,
  machineName,
  message,
  command,
}: EventFragment): Cell[] {
  const text = command && severity !== "INFO" ? `${message} Run: ${command}` : message;
  return [clock(occurredAt), stateCell(severity), type, cluster?.displayName ?? clusterName, machineName, text];
}

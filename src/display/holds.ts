/** By `HoldLifter`. */
export const LIFTER_LABELS: Readonly<Record<"OPERATOR" | "ADMIN" | "FLEET_ADMIN", string>> = {
  OPERATOR: "operator",
  ADMIN: "admin",
  FLEET_ADMIN: "fleet admin",
};

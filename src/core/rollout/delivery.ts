export type NativeDeliveryState = "PENDING" | "DELIVERED" | "WITHHELD" | "CONFLICT" | "DRIFTED" | "REFUSED" | "FAILED";

export type ClassDeliveryState = "OVERRIDES" | "IN_CLASS" | "CONFLICT" | "DRIFTED" | "FAILED";

/** The states that somebody should look into. */
export function isProblem(state: NativeDeliveryState | ClassDeliveryState): boolean {
  return state === "CONFLICT" || state === "DRIFTED" || state === "REFUSED" || state === "FAILED";
}

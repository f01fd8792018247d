import { createContext, use } from "react";
import { type CallerQuery, ENUMS, type Role } from "./generated/operations.ts";

export type Viewer = CallerQuery["viewer"];

export const ViewerContext = createContext<Viewer | null>(null);

export function useViewer(): Viewer {
  const viewer = use(ViewerContext);
  if (!viewer) throw new Error("Nobody is signed in.");
  return viewer;
}

/** Decides only which controls are shown. The service checks every request by itself. */
export function allows(held: Role | null, needed: Role): boolean {
  return held !== null && ENUMS.Role.indexOf(held) >= ENUMS.Role.indexOf(needed);
}

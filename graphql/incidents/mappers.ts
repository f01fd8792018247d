import type { Factor } from "../../src/core/model/incident.ts";
import type { ReplayedIncident } from "../../src/core/replay/model.ts";
import type { IncidentMemberView, IncidentView } from "../../src/store/incidents/reads.ts";

export type IncidentSource = IncidentView;
export type IncidentMemberSource = IncidentMemberView;
export type IncidentFactorSource = Factor;
export type ReplayIncidentSource = ReplayedIncident;

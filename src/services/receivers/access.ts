import type { Settings } from "../../config/settings.ts";
import type { LabelSelector } from "../../core/model/basics.ts";
import { listed } from "../../core/words.ts";
import type { Receiver, ReceiverFilter } from "../../store/receivers/receivers.ts";
import { FLEET, type Scope } from "../../store/scope.ts";
import { type Caller, requireFleetRole, requireRole, type Role, scopeOf } from "../caller.ts";
import { RequestError, type UserError } from "../errors.ts";
import { confines } from "../scope.ts";

type Owned = Pick<Receiver, "teamOwned" | "filter">;

/** What a receiver may be told: a team's gets what the team could read, and no more. */
export function scopeOfReceiver({ teamOwned, filter }: Owned): Scope {
  return teamOwned ? { kind: "selected", selectors: filter.clusterSelector ? [filter.clusterSelector] : [] } : FLEET;
}

/** The fleet's receivers are hidden from every team, even one that is only for that team's clusters. */
export function reachesReceiver(caller: Caller, role: Role, { teamOwned, filter }: Owned): boolean {
  const scope = scopeOf(caller, role);
  return scope.kind === "fleet" || (teamOwned && confines(scope, filter.clusterSelector ?? {}));
}

export function mayManageReceiver(caller: Caller, receiver: Owned): boolean {
  return reachesReceiver(caller, receiver.teamOwned ? "OPERATOR" : "ADMIN", receiver);
}

/** Whether a receiver that this caller adds is a team's. Throws if the caller may add none. */
export function addsTeamReceivers(caller: Caller, { teamReceiverHosts }: Pick<Settings, "teamReceiverHosts">): boolean {
  requireRole(caller, "OPERATOR");
  if (scopeOf(caller, "ADMIN").kind === "fleet") return false;
  if (teamReceiverHosts.length > 0) return true;
  throw new RequestError(
    "FORBIDDEN",
    `This needs the admin role on the whole fleet, which ${caller.name} does not have. ` +
      "Teams may add receivers once FLEETMEDIC_TEAM_RECEIVER_HOSTS names the hosts to which they may send.",
  );
}

/** For a receiver that the caller can see. */
export function requireManagement(caller: Caller, receiver: Owned): void {
  if (mayManageReceiver(caller, receiver)) return;
  requireFleetRole(caller, receiver.teamOwned ? "OPERATOR" : "ADMIN");
}

/** A team's receiver that names no clusters is for those of the caller's grant, if it has just one. */
export function teamFilter(caller: Caller, filter: ReceiverFilter, kept: LabelSelector | null = null): ReceiverFilter {
  const scope = scopeOf(caller, "OPERATOR");
  const [grant = null, ...more] = scope.kind === "fleet" ? [] : scope.selectors;
  return { ...filter, clusterSelector: filter.clusterSelector ?? kept ?? (more.length === 0 ? grant : null) };
}

export function teamProblems(
  caller: Caller,
  hosts: readonly string[],
  url: string,
  { clusterSelector }: ReceiverFilter,
): UserError[] {
  const problems: UserError[] = [];
  if (clusterSelector === null || !confines(scopeOf(caller, "OPERATOR"), clusterSelector)) {
    const message = "A team's receiver needs a clusterSelector that cannot select other people's clusters.";
    problems.push({
      code: "REFUSED",
      field: "filter.clusterSelector",
      message,
      fix: "Include the selector of your grant in it.",
    });
  }
  const message = URL.canParse(url) ? hostProblem(hosts, new URL(url)) : null;
  return message === null ? problems : [...problems, { code: "REFUSED", field: "url", message }];
}

/** An entry with no port allows only the scheme's own, and `*.` stands for any names under a domain. */
export function hostProblem(hosts: readonly string[], { host, hostname, port, protocol }: URL): string | null {
  const names = [host, `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`];
  const allows = (entry: string): boolean =>
    names.some((name) => (entry.startsWith("*.") ? name.endsWith(entry.slice(1)) : name === entry));
  if (hosts.some(allows)) return null;
  return `A team's receiver may not send to ${host}. FLEETMEDIC_TEAM_RECEIVER_HOSTS allows ${listed(hosts, 20) || "no host"}.`;
}

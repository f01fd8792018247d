import { type ReactNode, useMemo } from "react";
import { Link } from "wouter";
import { toneOf } from "../../src/display/tones.ts";
import { type ClusterFilter, ENUMS, FleetMap, type FleetMapQuery } from "../api/generated/operations.ts";
import { useQuery } from "../api/use-query.ts";
import { State } from "../ui/badge.tsx";
import { Empty } from "../ui/layout.tsx";
import { pathTo } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { count, words } from "../ui/words.ts";
import { type Cell, CellGrid } from "./cell-grid.tsx";

type ClusterMap = FleetMapQuery["fleet"]["map"];

/** Up to this many clusters of one health are shown by name. */
const MAX_NAMED = 12;

function groupsOf(map: ClusterMap): { health: string; cells: Cell[] }[] {
  const groups = new Map<string, Cell[]>(ENUMS.ClusterHealth.map((health) => [health, []]));
  for (const [index, health] of map.health.entries()) {
    const name = map.names[index] ?? "";
    const machines = map.machines[index] ?? 0;
    const describe = (): string => {
      const place = [!name.includes("/") && map.namespaces[index], name].filter(Boolean).join("/");
      if (health !== "UNKNOWN")
        return `${place}: ${count(machines, "Machine")}, ${map.unhealthy[index]} unhealthy, ${map.held[index]} held`;
      return machines === 0
        ? `${place}: its Machines are not known`
        : `${place}: ${count(machines, "Machine")}, not all in sight`;
    };
    if (!groups.has(health)) groups.set(health, []);
    groups.get(health)?.push({ id: map.ids[index] ?? "", name, describe });
  }
  return [...groups].map(([health, cells]) => ({ health, cells })).filter(({ cells }) => cells.length > 0);
}

/** Grouped by health, worst first, so that three sick clusters stand out among thousands, and not by colour alone. */
function Groups({ map }: { map: ClusterMap }): ReactNode {
  const groups = useMemo(() => groupsOf(map), [map]);
  if (groups.length === 0) return <Empty>No cluster matches.</Empty>;
  return groups.map(({ health, cells }) => (
    <div key={health} className={`stack tight ${toneOf(health)}`}>
      <div className="row">
        <State value={health} />
        <span className="muted">{count(cells.length, "cluster")}</span>
      </div>
      {cells.length > MAX_NAMED ? (
        <CellGrid cells={cells} label={`${words(health)} clusters`} />
      ) : (
        <div className="row tight">
          {cells.map(({ id, name, describe }) => (
            <Link key={id} className="chip" href={pathTo("clusters", id)} title={describe()}>
              {name}
            </Link>
          ))}
        </div>
      )}
    </div>
  ));
}

export function HealthMap({ filter }: { filter: ClusterFilter }): ReactNode {
  const query = useQuery(FleetMap, { filter });
  return <Loaded query={query}>{({ fleet }) => <Groups map={fleet.map} />}</Loaded>;
}

import type { ReactNode } from "react";
import { Link } from "wouter";
import { AttentionCard } from "../attention/list.tsx";
import { ENUMS, FleetSummary, type FleetSummaryQuery, type MachineFilter } from "../api/generated/operations.ts";
import { useQuery } from "../api/use-query.ts";
import { Unchecked } from "../cluster/coverage.tsx";
import { Machines, TROUBLED } from "../machine/list.tsx";
import { StopAllButton } from "../remediations/hold-dialog.tsx";
import { HealthyCount } from "../ui/counts.tsx";
import { ChoiceFilter, TextFilter, useChoice, useKeepingFilters, useParameter } from "../ui/filters.tsx";
import { Card, Empty, Page, Tile } from "../ui/layout.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Ago } from "../ui/time.tsx";
import { count, number } from "../ui/words.ts";
import { ActivityCard } from "./activity.tsx";
import { ClusterTable, TroubledClusters } from "./clusters.tsx";
import { HealthMap } from "./map.tsx";
import { RegisterButton } from "./register.tsx";
import { BrokenRegistrations } from "./registrations.tsx";

type Summary = FleetSummaryQuery["fleet"];

/** What a tile leads to. A large outage fills the first page of problems, and these reach past it. */
const NARROWINGS = {
  UNHEALTHY: { title: "Unhealthy Machines", filter: { states: ["UNHEALTHY"] } },
  SUSPECT: { title: "Suspect Machines", filter: { states: ["SUSPECT"] } },
  HELD: { title: "Machines held back", filter: { actions: ["HOLD"] } },
  UNKNOWN: { title: "Machines out of sight", filter: { states: ["UNKNOWN"] } },
} satisfies Record<string, { title: string; filter: MachineFilter }>;
const NARROWING_NAMES = ["UNHEALTHY", "SUSPECT", "HELD", "UNKNOWN"] as const;

export function FleetPage(): ReactNode {
  const selector = useParameter("selector")[0].trim() || null;
  const query = useQuery(FleetSummary, { selector });
  const fleet = query.data?.fleet;
  return (
    <Page
      title="Fleet"
      note={fleet && fleet.clusterCounts.total > 0 && <FleetTotals fleet={fleet} />}
      actions={
        <>
          <TextFilter name="q" label="Search" placeholder="Find a cluster or Machine" />
          <TextFilter name="selector" label="Cluster labels" placeholder="Labels, such as env=prod" />
          <StopAllButton />
        </>
      }
    >
      <AttentionCard selector={selector} />
      <BrokenRegistrations of={fleet?.brokenRegistrations ?? []} />
      <Loaded query={query}>
        {({ fleet }) =>
          fleet.clusterCounts.total === 0 ? (
            <NoClusters filtered={selector !== null} listed={fleet.brokenRegistrations.length === 0} />
          ) : (
            <Overview fleet={fleet} selector={selector} />
          )
        }
      </Loaded>
    </Page>
  );
}

function FleetTotals({ fleet: { clusterCounts, counts, oldestObservedAt } }: { fleet: Summary }): ReactNode {
  return (
    <>
      {count(counts.total, "Machine")} in {count(clusterCounts.total, "cluster")}
      {clusterCounts.observing > 0 && `, ${number(clusterCounts.observing)} only observed`}
      {clusterCounts.unknown > 0 && `, ${number(clusterCounts.unknown)} not fully in sight`}
      {oldestObservedAt && (
        <>
          {" "}
          · oldest data from <Ago at={oldestObservedAt} />
        </>
      )}
    </>
  );
}

function NoClusters({ filtered, listed }: { filtered: boolean; listed: boolean }): ReactNode {
  if (filtered) return <Empty>No cluster has these labels.</Empty>;
  if (!listed) return <Card title="No cluster is known" actions={<RegisterButton />} />;
  return (
    <Card title="No clusters yet" actions={<RegisterButton />}>
      <p>Once an admin registers a cluster that your token covers, its Machines appear here within seconds.</p>
    </Card>
  );
}

function Overview({ fleet, selector }: { fleet: Summary; selector: string | null }): ReactNode {
  const search = useParameter("q")[0].trim() || null;
  const health = useChoice("health", ENUMS.ClusterHealth);
  const mode = useChoice("mode", ENUMS.Mode);
  const narrowing = useChoice("machines", NARROWING_NAMES);
  const keeping = useKeepingFilters();
  // A tile's count is of the whole selection, so its list is not narrowed by a search.
  const showing = (machines: string): string => keeping({ machines, q: "" });
  const repairs = selector ? `/remediations?${new URLSearchParams({ selector })}` : "/remediations";
  const filter = { selector, search, health: health && [health], modes: mode && [mode] };
  const { counts, clusterCounts, underRepairCount, awaitingApprovalCount } = fleet;
  return (
    <>
      <div className="tiles">
        <Tile label="unhealthy" value={counts.unhealthy} tone="bad" href={showing("unhealthy")} />
        <Tile label="suspect, on a timer" value={counts.suspect} tone="warn" href={showing("suspect")} />
        <Tile label="held back" value={counts.held} tone="held" href={showing("held")} />
        <Tile label="waiting for approval" value={awaitingApprovalCount} tone="held" href={repairs} />
        <Tile label="under repair" value={underRepairCount} tone="busy" href={repairs} />
        <Tile label="out of sight" value={counts.unknown} tone="warn" href={showing("unknown")} />
      </div>
      <div className="columns">
        <div className="stack">
          {narrowing ? (
            <Card title={NARROWINGS[narrowing].title} actions={<Link href={showing("")}>Show every problem</Link>}>
              <Machines
                filter={{ clusterSelector: selector, search, ...NARROWINGS[narrowing].filter }}
                empty={search ? "None has that in its name." : "Fleetmedic knows of none."}
              />
            </Card>
          ) : search ? (
            <>
              <Card title="Machines found">
                <Machines
                  filter={{ clusterSelector: selector, search }}
                  empty="No Machine or Node that exists now has that in its name."
                />
              </Card>
              <Card title="Machines that are gone">
                <Machines
                  filter={{ clusterSelector: selector, search, presence: "GONE" }}
                  empty="None has that in its name."
                />
              </Card>
            </>
          ) : (
            <Card title="Problems">
              {clusterCounts.outage > 0 && (
                <TroubledClusters filter={{ selector, health: ["OUTAGE"], connectionStates: ["CONNECTED"] }} />
              )}
              <TroubledClusters filter={{ selector, connectionStates: ["UNREACHABLE", "UNATTENDED", "CONNECTING"] }} />
              <Machines
                filter={{ clusterSelector: selector, states: TROUBLED }}
                empty="No Machine that Fleetmedic can see is unhealthy or suspect."
              />
              <Unchecked counts={counts} within={{ clusterSelector: selector }} />
              <p className="folded">
                <HealthyCount healthy={counts.healthy} />.
              </p>
            </Card>
          )}
          <div className="stack last">
            <Card title="Clusters" actions={<RegisterButton />}>
              <ClusterTable filter={filter} />
            </Card>
          </div>
        </div>
        <div className="stack">
          <Card
            title="Health map"
            actions={
              <>
                <ChoiceFilter name="health" label="Health" none="Any health" choices={ENUMS.ClusterHealth} />
                <ChoiceFilter name="mode" label="Mode" none="Any mode" choices={ENUMS.Mode} />
              </>
            }
          >
            <HealthMap filter={filter} />
          </Card>
          <ActivityCard filter={{ clusterSelector: selector }} />
        </div>
      </div>
    </>
  );
}

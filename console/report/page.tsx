import type { ReactNode } from "react";
import { groupTable, HOST_COLUMNS, reportGaps, summaryTable, type TextTable } from "../../src/display/report.ts";
import { FleetReport, type FleetReportQuery } from "../api/generated/operations.ts";
import { NO_EVENTS, useQuery } from "../api/use-query.ts";
import { Card, Notice, Page } from "../ui/layout.tsx";
import { ClusterLink } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Table } from "../ui/table.tsx";
import { Ago } from "../ui/time.tsx";
import { moment, words } from "../ui/words.ts";
import { KeyChoices, RangeChoices, type ReportChoices, useReportChoices } from "./choices.tsx";
import { Downloads } from "./downloads.tsx";
import { SeriesPlot } from "./plot.tsx";

type Report = FleetReportQuery["report"];

const LISTED = 50;

export function ReportPage(): ReactNode {
  const choices = useReportChoices();
  // A report is costly, so it is read again only when asked.
  const query = useQuery(FleetReport, { ...choices.variables, rows: LISTED, listed: LISTED }, NO_EVENTS);
  const range = query.data?.report.current;
  return (
    <Page
      title="Report"
      note={range && `From ${moment(range.sinceAt)} to ${moment(range.untilAt)}.`}
      actions={
        <>
          <RangeChoices />
          <KeyChoices />
          <button type="button" onClick={query.refresh}>
            Refresh
          </button>
        </>
      }
    >
      <Loaded query={query}>{({ report }) => <Parts report={report} choices={choices} />}</Loaded>
    </Page>
  );
}

function Parts({ report, choices }: { report: Report; choices: ReportChoices }): ReactNode {
  const series = { current: report.current.series, previous: report.previous.series };
  const groups = groupTable(report, choices.keyName);
  return (
    <>
      {reportGaps(report).map((gap) => (
        <Notice key={gap} tone="plain">
          {gap}
        </Notice>
      ))}
      <div className="columns even">
        <Card title="Summary" note="A fault counts from its start, whether or not it was repaired or is over.">
          <Cells table={summaryTable(report)} empty={null} />
          <Downloads {...choices} />
        </Card>
        <div className="stack">
          <Card title="Faults">
            <SeriesPlot figure="faults" unit="faults" {...series} />
          </Card>
          <Card title="Node-hours lost">
            <SeriesPlot figure="nodeHoursLost" unit="Node-hours" {...series} />
          </Card>
        </div>
      </div>
      {report.current.totals.replacedByOthers > 0 && <HeldReplacements rows={report.heldReplacements} />}
      <Card title={groups.title}>
        <Cells table={groups} empty="No fault and no gap in coverage was recorded in either range." />
      </Card>
      <Card title="Worst hosts" note="A failure is a fault that called for a repair, and that no outage explains.">
        <Table
          rows={report.worstHosts}
          empty="No fault was recorded in this range."
          columns={{
            ...Object.fromEntries(HOST_COLUMNS),
            Cluster: ({ cluster, clusterName }) => <ClusterLink cluster={cluster} name={clusterName} />,
            "Last fault": ({ lastFaultAt }) => <Ago at={lastFaultAt} />,
          }}
        />
      </Card>
    </>
  );
}

function Cells({ table: { headers, rows }, empty }: { table: TextTable; empty: string | null }): ReactNode {
  const columns = headers.map((header, index) => [header, (row: string[]) => row[index]] as const);
  return <Table rows={rows} columns={Object.fromEntries(columns)} empty={empty} />;
}

function HeldReplacements({ rows }: { rows: Report["heldReplacements"] }): ReactNode {
  return (
    <Card title="Replacements that we would have held" note="The clusters' own checks had these Machines replaced.">
      <Table
        rows={rows}
        empty="No brake would have held any of their replacements."
        columns={{
          Cluster: ({ clusterName }) => clusterName,
          Machine: ({ machineName }) => machineName,
          Cause: ({ cause }) => cause,
          Began: ({ startedAt }) => <Ago at={startedAt} />,
          Holds: ({ holds }) => holds.map(words).join(", "),
        }}
      />
    </Card>
  );
}

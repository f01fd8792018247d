import type { ReactNode } from "react";
import { ENUMS } from "../api/generated/operations.ts";
import { ChoiceFilter, TextFilter, useChoice, useParameter } from "../ui/filters.tsx";
import { Card, Page } from "../ui/layout.tsx";
import { Budgets, TrippedBudgets } from "./budgets.tsx";
import { PlanMaintenanceButton, StopAllButton } from "./hold-dialog.tsx";
import { Holds } from "./holds.tsx";
import { Repairs } from "./repairs.tsx";

const OUTCOMES = ENUMS.RemediationState.slice(ENUMS.RemediationState.indexOf("REPLACED"));
const STARTED = ENUMS.RemediationState.filter((state) => state !== "PROPOSED" && !OUTCOMES.includes(state));

export function RemediationsPage(): ReactNode {
  const outcome = useChoice("outcome", OUTCOMES);
  const clusterSelector = useParameter("selector")[0].trim() || null;
  const none = (text: string): string => (clusterSelector ? `${text} in clusters with these labels.` : `${text}.`);
  const unfiltered = clusterSelector && "Of all clusters, whatever their labels.";
  return (
    <Page
      title="Remediations"
      note="Holds and budgets stop only Fleetmedic's repairs. Native checks, which the clusters enforce themselves, go on."
      actions={
        <>
          <TextFilter name="selector" label="Cluster labels" placeholder="Labels, such as env=prod" />
          <StopAllButton />
        </>
      }
    >
      <Card title="Waiting for approval">
        <Repairs filter={{ clusterSelector, awaitingApproval: true }} empty={none("No repair waits for approval")} />
      </Card>
      <Card title="Under way">
        <Repairs filter={{ clusterSelector, open: true, states: STARTED }} empty={none("No repair is under way")} />
      </Card>
      <Card title="Proposed, and held by a brake">
        <Repairs
          filter={{ clusterSelector, open: true, states: ["PROPOSED"], awaitingApproval: false }}
          empty={none("No proposal waits for a brake alone")}
        />
      </Card>
      <TrippedBudgets />
      <div className="columns even">
        <Card title="Holds" note={unfiltered} actions={<PlanMaintenanceButton />}>
          <Holds />
        </Card>
        <Card title="Budgets" note={unfiltered}>
          <Budgets />
        </Card>
      </div>
      <Card
        title="Finished"
        actions={<ChoiceFilter name="outcome" label="Outcome" none="Any outcome" choices={OUTCOMES} />}
      >
        <Repairs
          filter={{ clusterSelector, open: false, states: outcome && [outcome] }}
          empty={none(outcome ? "No repair ended that way" : "No repair has finished yet")}
        />
      </Card>
    </Page>
  );
}

import type { ReactNode } from "react";
import { ENUMS } from "../api/generated/operations.ts";
import { ChoiceFilter, useChoice } from "../ui/filters.tsx";
import { Card, Page } from "../ui/layout.tsx";
import { Budgets } from "./budgets.tsx";
import { Holds, StopAllButton } from "./holds.tsx";
import { Repairs } from "./repairs.tsx";

const OUTCOMES = ENUMS.RemediationState.slice(ENUMS.RemediationState.indexOf("REPLACED"));

export function RemediationsPage(): ReactNode {
  const outcome = useChoice("outcome", OUTCOMES);
  return (
    <Page
      title="Remediations"
      note="Holds and budgets stop only Fleetmedic's repairs. Native checks, which the clusters enforce themselves, go on."
      actions={<StopAllButton />}
    >
      <Card title="Waiting for approval">
        <Repairs filter={{ awaitingApproval: true }} empty="No repair waits for approval." />
      </Card>
      <Card title="Under way">
        <Repairs filter={{ open: true, awaitingApproval: false }} empty="No repair is under way." />
      </Card>
      <div className="columns even">
        <Card title="Holds">
          <Holds />
        </Card>
        <Card title="Budgets">
          <Budgets />
        </Card>
      </div>
      <Card
        title="Finished"
        actions={<ChoiceFilter name="outcome" label="Outcome" none="Any outcome" choices={OUTCOMES} />}
      >
        <Repairs
          filter={{ open: false, states: outcome && [outcome] }}
          empty={outcome ? "No repair ended that way." : "No repair has finished yet."}
        />
      </Card>
    </Page>
  );
}

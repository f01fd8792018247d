import type { ReactNode } from "react";
import { MachineById, type MachineDetailFragment, MachineHistory } from "../api/generated/operations.ts";
import { usePagedQuery } from "../api/use-paged-query.ts";
import { useQuery } from "../api/use-query.ts";
import { EffectiveChecks } from "../cluster/checks.tsx";
import { HoldNotice } from "../remediations/holds.tsx";
import { planOf, RepairTable } from "../remediations/repairs.tsx";
import { Badge, State } from "../ui/badge.tsx";
import { Card, Facts, LabelList, NotFound, Notice, Page } from "../ui/layout.tsx";
import { ClusterLink, PolicyLink } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Pager, Table } from "../ui/table.tsx";
import { Age, Ago, Due } from "../ui/time.tsx";
import { duration, words } from "../ui/words.ts";
import { MachineActions } from "./actions.tsx";
import { Outlook } from "./outlook.tsx";
import { TimelineCard } from "./timeline.tsx";

interface Props {
  machine: MachineDetailFragment;
}

export function MachinePage({ id }: { id: string }): ReactNode {
  const query = useQuery(MachineById, { id });
  return (
    <Loaded query={query}>
      {({ node }) => (node?.__typename === "Machine" ? <Machine machine={node} /> : <NotFound what="Machine" />)}
    </Loaded>
  );
}

function Machine({ machine }: Props): ReactNode {
  const { name, cluster, pool, zone, verdict, goneAt } = machine;
  const { totalCount, nodes: repairs } = machine.remediations;
  const place = [machine.controlPlane && "control plane", pool && `pool ${pool}`, zone && `zone ${zone}`].filter(
    Boolean,
  );
  return (
    <Page
      title={name}
      badge={<State value={goneAt ? "GONE" : verdict.state} />}
      note={
        <>
          Machine in <ClusterLink cluster={cluster} />
          {place.map((part) => ` · ${part}`)}
        </>
      }
      actions={<MachineActions machine={machine} />}
    >
      {goneAt && (
        <Notice tone="plain">
          This Machine went <Ago at={goneAt} />. It is shown as it last was.
        </Notice>
      )}
      {/* A hold on the whole fleet has its own banner. */}
      {machine.operatorHolds.map((hold) => hold.target !== "FLEET" && <HoldNotice key={hold.id} hold={hold} />)}
      <Explanation machine={machine} />
      <TimelineCard machine={machine} />
      <Card title="Repairs" note={totalCount > repairs.length && `The newest ${repairs.length} of ${totalCount}.`}>
        <RepairTable repairs={repairs} empty="This Machine has had no repair." controls={false} />
      </Card>
      <Conditions machine={machine} />
      <div className="columns even">
        <div className="stack">
          <Details machine={machine} />
          <EffectiveChecks checks={machine.effectiveChecks} />
        </div>
        <History id={machine.id} />
      </div>
    </Page>
  );
}

function Explanation({ machine }: Props): ReactNode {
  const { verdict, decision, goneAt, lifecycle } = machine;
  const deadlineAt = [verdict.deadlineAt, ...decision.holds.map(({ untilAt }) => untilAt)]
    .filter((at) => at !== null)
    .sort()[0];
  const findings = verdict.checks.flatMap((check) => check.findings.map((finding) => ({ check, ...finding })));
  return (
    <Card title="Explanation">
      <div className="columns even">
        <div className="stack tight">
          <h3>Verdict</h3>
          <p className="lead">{verdict.message}</p>
        </div>
        <div className="stack tight">
          <h3>
            {goneAt
              ? "What Fleetmedic did last"
              : decision.holds.length > 0
                ? "Why Fleetmedic holds back"
                : "What Fleetmedic does"}
          </h3>
          <Outlook machine={machine} />
        </div>
      </div>
      {!goneAt && (
        <Facts
          of={{
            "Fault began": verdict.faultSinceAt && <Ago at={verdict.faultSinceAt} />,
            [verdict.faultSinceAt ? `Judged ${verdict.state.toLowerCase()} for` : `${words(verdict.state)} for`]: (
              <Age at={verdict.sinceAt} />
            ),
            Reason: verdict.reason,
            Phase: lifecycle.phase === "IN_SERVICE" ? null : `${words(lifecycle.phase)}. ${lifecycle.message}`,
            "Next deadline": deadlineAt ? <Due at={deadlineAt} /> : "None",
            Coverage: machine.coverage.message,
            "Repair plan": planOf(decision.steps),
            "Cluster's mode": words(machine.cluster.mode),
            "Data from": <Ago at={verdict.observedAt} />,
          }}
        />
      )}
      <Table
        rows={findings}
        empty={null}
        columns={{
          Rule: ({ rule }) => <code>{rule}</code>,
          Timer: ({ fired, deadlineAt, alertOnly }) => (
            <Badge tone={fired ? "bad" : "warn"}>
              {fired ? (
                "Fired"
              ) : deadlineAt ? (
                <>
                  Fires <Due at={deadlineAt} />
                </>
              ) : (
                "Running"
              )}
              {alertOnly && ", alert only"}
            </Badge>
          ),
          Began: ({ sinceAt }) => sinceAt && <Ago at={sinceAt} />,
          Allows: ({ timeoutSeconds }) => duration(timeoutSeconds),
          Check: ({ check }) =>
            check.kind === "POLICY" ? <PolicyLink name={check.name} version={check.version} /> : check.origin,
          Reported: ({ message }) => message,
        }}
      />
      {machine.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      {verdict.checks.flatMap(({ name, warnings }) =>
        warnings
          .filter((warning) => !machine.warnings.includes(warning))
          .map((warning) => (
            <Notice key={name + warning} tone="warn">
              {name}: {warning}
            </Notice>
          )),
      )}
    </Card>
  );
}

function Conditions({ machine }: Props): ReactNode {
  const rows = [
    ...(machine.node?.conditions ?? []).map((condition) => ({ on: "Node", ...condition })),
    ...(machine.node?.alerts ?? []).map(({ name, summary, sinceAt, counts }) => ({
      on: "Alertmanager",
      type: name,
      status: counts ? "Firing" : "Not counted",
      lastTransitionAt: sinceAt,
      reason: "",
      message: summary,
    })),
    ...machine.conditions.map((condition) => ({ on: "Machine", ...condition })),
  ].sort((a, b) => (b.lastTransitionAt ?? "").localeCompare(a.lastTransitionAt ?? ""));
  return (
    <Card title="Conditions" note="The last to change come first.">
      <Table
        rows={rows}
        empty="Neither the Machine nor its Node reports a condition."
        columns={{
          On: ({ on }) => on,
          Type: ({ type }) => <code>{type}</code>,
          Status: ({ status }) => status,
          Changed: ({ lastTransitionAt }) => lastTransitionAt && <Ago at={lastTransitionAt} />,
          Reason: ({ reason }) => reason,
          Message: ({ message }) => message,
        }}
      />
    </Card>
  );
}

function Details({ machine }: Props): ReactNode {
  const { node, nodeName, nodePresence, readiness } = machine;
  return (
    <Card title="Details">
      <Facts
        of={{
          Node: (
            <>
              {nodeName} {nodePresence !== "PRESENT" && <State value={nodePresence} />}{" "}
              {node?.unschedulable && "(cordoned)"}
            </>
          ),
          Ready: readiness.ready ? "Yes" : `No. ${readiness.message}`,
          Created: <Ago at={machine.createdAt} />,
          Kubernetes: machine.kubernetesVersion,
          System: node?.osImage,
          Taints: node?.taints.map(({ key, value, effect }) => `${key}${value && `=${value}`}:${effect}`).join(", "),
          "On a hand-over": machine.repairer.description,
        }}
      />
      <LabelList labels={machine.labels} />
    </Card>
  );
}

function History({ id }: { id: string }): ReactNode {
  const { query, pages } = usePagedQuery(MachineHistory, { id });
  return (
    <Card title="History">
      <Loaded query={query}>
        {({ node }) =>
          node?.__typename === "Machine" && (
            <>
              <Table
                rows={node.history.nodes}
                empty="Nothing is recorded."
                columns={{
                  When: ({ recordedAt }) => <Ago at={recordedAt} />,
                  About: ({ kind }) => words(kind),
                  Change: ({ message }) => (
                    <p className="clamp" title={message}>
                      {message.replace(/^[A-Z_]+(?=: )/, words)}
                    </p>
                  ),
                }}
              />
              <Pager pages={pages} of={node.history} />
            </>
          )
        }
      </Loaded>
    </Card>
  );
}

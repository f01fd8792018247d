import { type ReactNode, useMemo } from "react";
import { secondsAgo } from "../api/clock.ts";
import {
  type ConditionMatchInput,
  ConditionSpells,
  type RuleFragment,
  type SpellsFragment,
} from "../api/generated/operations.ts";
import { useQuery } from "../api/use-query.ts";
import { ChoiceFilter, useChoice } from "../ui/filters.tsx";
import { Card, Empty } from "../ui/layout.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { count, duration } from "../ui/words.ts";
import { RULE_EVENTS } from "./parts.tsx";

const BOUNDS = [10, 30, 60, 120, 300, 600, 1800, 3600, 21_600];
const MAX_CONDITIONS = 20;
const RANGES = ["LAST_DAY", "LAST_30_DAYS"] as const;
const RANGE_DAYS = { LAST_DAY: 1, LAST_30_DAYS: 30 };

function matchOf({ kind, subject, status, statusNot }: RuleFragment): ConditionMatchInput {
  return { on: kind === "NODE_CONDITION" ? "NODE" : "MACHINE", type: subject, status, statusNot };
}

function isAbout(spells: SpellsFragment, rule: RuleFragment): boolean {
  const { on, type, status, statusNot } = matchOf(rule);
  return spells.on === on && spells.type === type && spells.status === status && spells.statusNot === statusNot;
}

export function DurationsCard({ policy, rules }: { policy: string; rules: RuleFragment[] }): ReactNode {
  const plotted = rules.filter(({ kind }) => kind.endsWith("CONDITION")).slice(0, MAX_CONDITIONS);
  return (
    <Card
      title="How long conditions last"
      note="A spell that clears by itself after the timeout would have been a needless repair."
      actions={<ChoiceFilter name="range" label="Range" none="Last 7 days" choices={RANGES} />}
    >
      {plotted.length === 0 ? (
        <Empty>This policy looks at no condition.</Empty>
      ) : (
        <Plots policy={policy} rules={plotted} />
      )}
    </Card>
  );
}

function Plots({ policy, rules }: { policy: string; rules: RuleFragment[] }): ReactNode {
  const range = useChoice("range", RANGES);
  const from = useMemo(() => secondsAgo((range ? RANGE_DAYS[range] : 7) * 86_400), [range]);
  // Each timeout is a bound, so no bar straddles one.
  const bounds = [...new Set([...BOUNDS, ...rules.map(({ timeoutSeconds }) => timeoutSeconds)])]
    .filter(Boolean)
    .sort((a, b) => a - b);
  const query = useQuery(ConditionSpells, { policy, from, bounds, conditions: rules.map(matchOf) }, RULE_EVENTS);
  return (
    <Loaded query={query}>
      {({ conditionStatistics }) => (
        <>
          <div className="columns even">
            {rules.map((rule, index) => (
              <Plot key={index} rule={rule} spells={conditionStatistics.find((spells) => isAbout(spells, rule))} />
            ))}
          </div>
          <div className="row muted">
            <span className="key cleared" /> Cleared unaided <span className="key ended" /> Ended by a repair or a
            removal
          </div>
        </>
      )}
    </Loaded>
  );
}

function Plot({ rule, spells }: { rule: RuleFragment; spells: SpellsFragment | undefined }): ReactNode {
  const bars = (spells?.durations.histogram ?? []).map((bucket, index) => ({
    ...bucket,
    cleared: spells?.clearedDurations.histogram[index]?.count ?? 0,
    late: bucket.fromSeconds >= rule.timeoutSeconds,
  }));
  const tallest = Math.max(0, ...bars.map((bar) => bar.count));
  const needless = bars.reduce((sum, { late, cleared }) => sum + (late ? cleared : 0), 0);
  const firstLate = bars.find(({ late }) => late);
  return (
    <figure className="stack tight">
      <figcaption>
        <strong>
          <code>{rule.rule}</code>
        </strong>{" "}
        {spells?.count
          ? `${count(spells.count, "spell")}: ${spells.clearedDurations.count} cleared unaided, ${needless} of them after the timeout; ${spells.ongoing} still going.`
          : "did not occur."}
        {rule.withinSeconds !== null && " This rule sums spells, so shorter ones can fire it too."}
      </figcaption>
      {tallest === 0 ? (
        <Empty>No spell has ended in this time.</Empty>
      ) : (
        <div className="plot">
          {bars.map((bar) => {
            const text = `Over ${duration(bar.fromSeconds)}${bar.toSeconds === null ? "" : `, up to ${duration(bar.toSeconds)}`}: ${count(bar.count, "spell")}, ${bar.cleared} cleared unaided`;
            return (
              <div
                key={bar.fromSeconds}
                className={bar.late ? "late" : undefined}
                role="img"
                aria-label={text}
                title={text}
              >
                {bar === firstLate && <strong className="timeout">Timeout {duration(rule.timeoutSeconds)}</strong>}
                {bar.count > 0 && bar.count}
                <span className="ended" style={{ height: `${(72 * (bar.count - bar.cleared)) / tallest}%` }} />
                <span className="cleared" style={{ height: `${(72 * bar.cleared) / tallest}%` }} />
                <small>{duration(bar.fromSeconds)}</small>
              </div>
            );
          })}
        </div>
      )}
    </figure>
  );
}

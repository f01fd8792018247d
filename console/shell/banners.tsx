import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { rolloutTitle } from "../../src/display/rollouts.ts";
import { toneOf } from "../../src/display/tones.ts";
import type { StandingQuery } from "../api/generated/operations.ts";
import { link } from "../api/live.ts";
import { useSignal } from "../api/signal.ts";
import { factorTitle } from "../incidents/words.ts";
import { LiftButton } from "../remediations/holds.tsx";
import { Notice } from "../ui/layout.tsx";
import { pathTo } from "../ui/links.tsx";
import { Ago, Due } from "../ui/time.tsx";
import { count, number } from "../ui/words.ts";

/** Only a few of a kind get a banner each. */
function More({
  of,
  what,
  href,
}: {
  of?: { totalCount: number; nodes: unknown[] };
  what: string;
  href: string;
}): ReactNode {
  if (!of || of.totalCount <= of.nodes.length) return null;
  return (
    <Notice tone="plain">
      There are {number(of.totalCount)} {what}, of which {of.nodes.length} are shown here.{" "}
      <Link href={href}>See them all</Link>
    </Notice>
  );
}

/** What changes the meaning of every page: a lost connection, and whatever stops repairs across clusters. */
export function Banners({ standing }: { standing: StandingQuery | null }): ReactNode {
  const state = useSignal(link);
  const [path] = useLocation();
  // The demo banner needs every cluster to be simulated, so that a stray label cannot make a real fleet look harmless.
  const simulated =
    standing?.simulated.totalCount && standing.simulated.totalCount === standing.fleet.clusterCounts.total;
  return (
    <>
      {Boolean(simulated) && <p className="simulated">This fleet is simulated. No real Machine is touched.</p>}
      {state.kind === "reconnecting" && (
        <Notice tone="warn">
          <strong>Reconnecting.</strong> Live updates stopped <Ago at={new Date(state.sinceAt).toISOString()} />, so
          what you see may be out of date.
        </Notice>
      )}
      {standing?.holds.nodes.map((hold) => (
        <Notice key={hold.id} tone="held" actions={<LiftButton hold={hold} />}>
          <strong>All of Fleetmedic's repairs are stopped</strong> by {hold.actor}: “{hold.reason}”. The hold ends{" "}
          <Due at={hold.expiresAt} />. Native checks go on, as do deletions that had begun.
        </Notice>
      ))}
      <More of={standing?.holds} what="holds on the whole fleet" href="/remediations" />
      {!path.startsWith("/incidents") && <More of={standing?.incidents} what="incidents" href="/incidents" />}
      <More of={standing?.rollouts} what="rollouts that wait for a person" href="/rollouts" />
      {!path.startsWith("/incidents") &&
        standing?.incidents.nodes.map(({ id, factor, clusterCount }) => (
          <Notice key={id} tone="bad">
            <strong>{factorTitle(factor)} has an incident</strong>, which holds repairs in{" "}
            {count(clusterCount, "cluster")}. <Link href={pathTo("incidents", id)}>See the incident</Link>
          </Notice>
        ))}
      {standing?.remediationBudgets.nodes
        .filter(({ tripped }) => tripped)
        .map(({ name }) => (
          <Notice key={name} tone="bad">
            <strong>The budget {name} has tripped</strong> and holds every repair that it covers.{" "}
            <Link href="/remediations">See its cause and its Machines</Link>
          </Notice>
        ))}
      {standing?.rollouts.nodes
        .filter(({ id }) => path !== pathTo("rollouts", id))
        .map(({ id, policies, state, message }) => (
          <Notice key={id} tone={toneOf(state)}>
            <Link href={pathTo("rollouts", id)}>Rollout of {rolloutTitle({ policies })}</Link>: {message}
          </Notice>
        ))}
    </>
  );
}

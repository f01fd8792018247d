import { lazy, type ReactNode, Suspense, useEffect, useRef } from "react";
import { Route, Switch, useLocation } from "wouter";
import { AttentionPage } from "../attention/list.tsx";
import { Caller, Standing } from "../api/generated/operations.ts";
import { followChanges } from "../api/live.ts";
import { session, signOut } from "../api/session.ts";
import { useSignal } from "../api/signal.ts";
import { NO_EVENTS, useQuery } from "../api/use-query.ts";
import { ViewerContext } from "../api/viewer.ts";
import { ClusterPage } from "../cluster/page.tsx";
import { FleetPage } from "../fleet/page.tsx";
import { IncidentsPage } from "../incidents/list.tsx";
import { IncidentPage } from "../incidents/page.tsx";
import { MachinePage } from "../machine/page.tsx";
import { ClassesPage } from "../policies/classes.tsx";
import { PoliciesPage, ReplaysPage, RolloutsPage } from "../policies/lists.tsx";
import { PolicyPage } from "../policies/policy.tsx";
import { ReplayPage } from "../policies/replay.tsx";
import { RolloutPage } from "../policies/rollout.tsx";
import { RemediationsPage } from "../remediations/page.tsx";
import { ReportPage } from "../report/page.tsx";
import { SignalsPage } from "../signals/page.tsx";
import { ActionHost } from "../ui/action.tsx";
import { Loading, NotFound } from "../ui/layout.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Banners } from "./banners.tsx";
import { CrashGuard } from "./crash.tsx";
import { Header } from "./header.tsx";
import { SignIn } from "./sign-in.tsx";
import { useArrival } from "./use-arrival.ts";

// These bring an editor and a GraphQL parser, which no other page should wait for.
const DraftPage = lazy(async () => ({ default: (await import("../policies/draft.tsx")).DraftPage }));
const ExplorerPage = lazy(async () => ({ default: (await import("../explorer/page.tsx")).ExplorerPage }));

export function App(): ReactNode {
  const now = useSignal(session);
  return now.kind === "signedIn" ? <SignedIn key={now.id} /> : <SignIn why={now.why} />;
}

function SignedIn(): ReactNode {
  const caller = useQuery(Caller, {}, NO_EVENTS);
  useEffect(() => {
    const leaving = new AbortController();
    void followChanges(leaving.signal);
    return () => leaving.abort();
  }, []);
  if (!caller.data) {
    return (
      <main className="door">
        <title>Fleetmedic</title>
        <div className="stack">
          <Loaded query={caller}>{() => null}</Loaded>
          {caller.error && (
            <button type="button" onClick={signOut}>
              Sign out
            </button>
          )}
        </div>
      </main>
    );
  }
  return (
    <ViewerContext value={caller.data.viewer}>
      <Frame />
    </ViewerContext>
  );
}

function Frame(): ReactNode {
  const [path] = useLocation();
  const standing = useQuery(Standing, {}).data;
  const main = useRef<HTMLElement>(null);
  useArrival(main);
  return (
    <>
      <a className="skip" href="#content">
        Skip to the content
      </a>
      <Header awaitingApproval={standing?.fleet.awaitingApprovalCount ?? 0} />
      <main id="content" ref={main} tabIndex={-1} className="stack">
        <Banners standing={standing} />
        <CrashGuard key={path}>
          <Suspense fallback={<Loading />}>
            <Pages />
          </Suspense>
        </CrashGuard>
      </main>
      <ActionHost />
    </>
  );
}

function Pages(): ReactNode {
  return (
    <Switch>
      <Route path="/" component={FleetPage} />
      <Route path="/clusters/:id">{({ id }) => <ClusterPage id={id} />}</Route>
      <Route path="/machines/:id">{({ id }) => <MachinePage id={id} />}</Route>
      <Route path="/attention" component={AttentionPage} />
      <Route path="/incidents" component={IncidentsPage} />
      <Route path="/signals" component={SignalsPage} />
      <Route path="/incidents/:id">{({ id }) => <IncidentPage id={id} />}</Route>
      <Route path="/remediations" component={RemediationsPage} />
      <Route path="/policies" component={PoliciesPage} />
      <Route path="/policies/:name">{({ name }) => <PolicyPage name={name} />}</Route>
      <Route path="/classes" component={ClassesPage} />
      <Route path="/draft" component={DraftPage} />
      <Route path="/rollouts" component={RolloutsPage} />
      <Route path="/rollouts/:id">{({ id }) => <RolloutPage id={id} />}</Route>
      <Route path="/replays" component={ReplaysPage} />
      <Route path="/replays/:id">{({ id }) => <ReplayPage id={id} />}</Route>
      <Route path="/report" component={ReportPage} />
      <Route path="/explorer" component={ExplorerPage} />
      <Route>
        <NotFound what="page" />
      </Route>
    </Switch>
  );
}

import type { ReactNode } from "react";
import { link } from "../api/live.ts";
import { useSignal } from "../api/signal.ts";
import type { Query } from "../api/use-query.ts";
import { Loading, NotFound, Notice } from "./layout.tsx";
import { Outdated } from "./outdated.ts";

/** A query's loading and error states. Data that could not be refreshed stays, and is said to be old. */
export function Loaded<Result>({
  query,
  children,
}: {
  query: Query<Result>;
  children: (data: Result) => ReactNode;
}): ReactNode {
  const { data, error, noSuch, loading, refresh } = query;
  // The banner says it once for the whole page.
  const explained = useSignal(link).kind === "reconnecting" && data !== null;
  if (noSuch) return <NotFound what={noSuch === "Machine" ? noSuch : noSuch.toLowerCase()} />;
  const retry = (
    <button type="button" onClick={refresh}>
      Try again
    </button>
  );
  return (
    <div className="stack" aria-busy={loading}>
      {error && !explained && (
        <div role="alert">
          <Notice tone="bad" actions={retry}>
            {error} {data !== null && "What is shown may be out of date."}
          </Notice>
        </div>
      )}
      {data === null ? !error && <Loading /> : <Outdated value={loading}>{children(data)}</Outdated>}
    </div>
  );
}

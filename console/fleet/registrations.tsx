import type { ReactNode } from "react";
import type { FleetSummaryQuery } from "../api/generated/operations.ts";
import { Notice } from "../ui/layout.tsx";
import { Ago } from "../ui/time.tsx";
import { sentence } from "../ui/words.ts";

/** A registration that has never listed its clusters has none through which its trouble could show. */
export function BrokenRegistrations({ of }: { of: FleetSummaryQuery["fleet"]["brokenRegistrations"] }): ReactNode {
  return of.map(({ name, problem, discoveredAt }) => (
    <Notice key={name} tone="bad">
      <strong>The clusters of the registration {name} cannot be listed</strong>, so some may be missing here.{" "}
      {sentence(problem ?? "")}{" "}
      {discoveredAt && (
        <span className="muted">
          They were last listed <Ago at={discoveredAt} />.
        </span>
      )}
    </Notice>
  ));
}

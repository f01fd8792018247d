import type { ReactNode } from "react";
import { Link } from "wouter";
import type { CountsFragment } from "../api/generated/operations.ts";
import { Machines } from "../machine/list.tsx";
import { Notice } from "../ui/layout.tsx";
import { useParameter } from "../ui/filters.tsx";
import { count } from "../ui/words.ts";

interface Props {
  counts: CountsFragment;
  within: { clusterId: string } | { clusterSelector: string | null };
}

/** Says how many Machines nothing checks. Those among them that are not ready are listed, as no verdict will name them. */
export function Unchecked({ counts, within }: Props): ReactNode {
  const [shown, show] = useParameter("unchecked");
  if (counts.coverage.none === 0) return null;
  return (
    <>
      <Notice
        tone="warn"
        actions={
          <button type="button" onClick={() => show(shown ? "" : "all")}>
            {shown ? "List only those not ready" : "List them all"}
          </button>
        }
      >
        <strong>Nothing checks {count(counts.coverage.none, "Machine")}.</strong> A fault there is not repaired.{" "}
        <Link href="/policies">See the policies</Link>
      </Notice>
      <Machines filter={{ ...within, coverage: ["NONE"], ready: shown ? null : false }} empty={null} />
    </>
  );
}

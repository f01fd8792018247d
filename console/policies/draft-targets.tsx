import type { ReactNode } from "react";
import { Notice } from "../ui/layout.tsx";
import type { DraftTarget } from "./saved-draft.ts";
import { VersionDiff } from "./versions.tsx";

export function isConflict({ storedVersion, seenVersion }: DraftTarget): boolean {
  return storedVersion !== seenVersion;
}

/** Such as "It creates the policy web." */
export function effectOf(targets: DraftTarget[]): string {
  const effects = targets
    .filter((target) => !isConflict(target))
    .map(({ kind, name, storedVersion }) =>
      storedVersion === 0 ? `creates the ${kind} ${name}` : `follows v${storedVersion} of the ${kind} ${name}`,
    );
  return effects.length === 0 ? "" : `This draft ${new Intl.ListFormat("en").format(effects)}.`;
}

/** Something is stored under the draft's name that its author has not seen. Only they can say that it may go. */
export function Conflict({ target, onAccept }: { target: DraftTarget; onAccept: () => void }): ReactNode {
  const { kind, name, storedVersion, seenVersion } = target;
  const accept = (
    <button type="button" onClick={onAccept}>
      {storedVersion === 0 ? "Create it again" : `Let my draft replace v${storedVersion}`}
    </button>
  );
  return (
    <div role="alert" className="stack tight">
      <Notice tone="warn" actions={accept}>
        {seenVersion === 0 ? (
          <>
            <strong>
              The {kind} {name} exists already.
            </strong>{" "}
            Give the draft another name, or preview what replacing it would change.
          </>
        ) : (
          <>
            <strong>
              The {kind} {name} has changed since this draft began from v{seenVersion}.
            </strong>{" "}
            Your draft is kept. Copy into it what should stay of that change.
          </>
        )}
      </Notice>
      {kind === "policy" && seenVersion > 0 && storedVersion > 0 && (
        <VersionDiff name={name} from={seenVersion} to={storedVersion} />
      )}
    </div>
  );
}

import { request } from "../api/client.ts";
import { type ClusterDetailFragment, ClusterUpdate, ENUMS, type Mode } from "../api/generated/operations.ts";
import { type Action, ReasonField } from "../ui/action.tsx";
import { count, words } from "../ui/words.ts";

export const MODE_MEANINGS: Record<Mode, string> = {
  OBSERVE: "judges, and writes nothing",
  APPROVE: "repairs once a person approves",
  ENFORCE: "repairs by itself",
};

export function modeAction({ id, name, mode, counts }: ClusterDetailFragment): Action {
  return {
    title: `What may Fleetmedic do in ${name}?`,
    verb: "Set the mode",
    done: `The mode of ${name} is set.`,
    body: (
      <>
        {ENUMS.Mode.map((choice) => (
          <label key={choice} className="row">
            <input type="radio" name="mode" value={choice} defaultChecked={choice === mode} />
            <span>
              <strong>{words(choice)}</strong>: {MODE_MEANINGS[choice]}
            </span>
          </label>
        ))}
        {counts.unhealthy > 0 && (
          <p>
            {count(counts.unhealthy, "Machine is", "Machines are")} unhealthy now, and Enforce may start repairs at
            once.
          </p>
        )}
        <ReasonField />
      </>
    ),
    async run({ text, idempotencyKey }) {
      const chosen = ENUMS.Mode.find((choice) => choice === text("mode"));
      return (
        await request(ClusterUpdate, { input: { id, mode: chosen, reason: text("reason") || null, idempotencyKey } })
      ).clusterUpdate;
    },
  };
}

import type { NodeFacts } from "../model/facts.ts";
import type { TemplateRef } from "../model/policy.ts";

/** All that the engine knows of one step. The code that carries it out is in `src/providers/writes/step-writers.ts`. */
export interface StepTraits {
  /** Its name in messages. */
  text: string;
  /** What it applies, if the policy chooses that. */
  target: string | null;
  /** Zero for a step that cures nothing, so that the next one follows at once. */
  defaultTimeoutSeconds: number;
  /** It asks the Machine's owner to delete it. It can be withdrawn until the owner acts, and no step can follow it. */
  replaces: boolean;
  /** The template of the remediator that it calls on, which may cure the Machine, or delete its Node. */
  templateRef: TemplateRef | null;
  /** Once written, it disturbs workloads even if it is undone, so the budget that it spent is not refunded. */
  disrupts: boolean;
  /** Whether it is undone as soon as the Machine turns healthy, or only once it has stayed so for `recoverySeconds`. */
  undone: "whenHealthy" | "whenRecovered";
  /** Its progress is read every few seconds. When it has finished or failed, the next step follows at once. */
  polled: boolean;
  /**
   * Its write is repeated every few seconds until it is done, when the next step follows at once. Unlike a polled
   * step's read, each round passes the brakes and the lease check. Its timeout runs only while rounds are made.
   */
  inRounds: boolean;
  /** Finds the mark that it leaves on the Node. Null if it leaves none. */
  showsOn: ((node: NodeFacts) => boolean) | null;
}

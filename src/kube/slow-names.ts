import type { LookupAddress, LookupAllOptions } from "node:dns";

type LookupCallback = (error: NodeJS.ErrnoException | null, addresses: LookupAddress[]) => void;
export type Resolver = (hostname: string, options: LookupAllOptions, answer: LookupCallback) => void;

const MAX_SUSPECTS = 10_000;

/**
 * Node resolves at most two names at a time, and a name server that does not answer holds its turn for seconds. So
 * names that have timed out share one turn, and the other stays free for names that work.
 */
export function isolateSlowNames(resolve: Resolver): Resolver {
  const suspects = new Set<string>();
  const waiting = new Map<string, { options: LookupAllOptions; answers: LookupCallback[] }>();

  const ask: Resolver = (hostname, options, answer) => {
    resolve(hostname, options, (error, addresses) => {
      if (error?.code !== "EAI_AGAIN") suspects.delete(hostname);
      else if (suspects.size < MAX_SUSPECTS) suspects.add(hostname);
      answer(error, addresses);
    });
  };

  const askNext = (): void => {
    const [next] = waiting;
    if (!next) return;
    const [hostname, { options, answers }] = next;
    ask(hostname, options, (error, addresses) => {
      waiting.delete(hostname);
      askNext();
      for (const answer of answers) answer(error, addresses);
    });
  };

  return (hostname, options, answer) => {
    if (!suspects.has(hostname)) return ask(hostname, options, answer);
    const queued = waiting.get(hostname);
    if (queued) queued.answers.push(answer);
    else if (waiting.set(hostname, { options, answers: [answer] }).size === 1) askNext();
  };
}

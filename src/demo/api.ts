import { z } from "zod";
import { SEVERITIES } from "../core/model/event.ts";

const response = z.object({ data: z.unknown(), errors: z.array(z.object({ message: z.string() })).optional() });

const alerts = z.array(
  z.object({
    cursor: z.string(),
    type: z.string(),
    severity: z.enum(SEVERITIES),
    machineName: z.string().nullable(),
    message: z.string(),
  }),
);
export type Alert = z.infer<typeof alerts>[number];

const machine = z.object({
  verdict: z.object({ state: z.string() }),
  decision: z.object({ holds: z.array(z.object({ code: z.string() })) }),
  remediations: z.object({ nodes: z.array(z.object({ state: z.string() })) }),
});

const rollout = z.object({
  id: z.string(),
  state: z.string(),
  counts: z.object({ active: z.number() }),
});
const ROLLOUT = "id state counts { active }";

/** The service as the story sees it: through its GraphQL API, as any client would. */
export class Api {
  readonly #url: string;
  readonly #token: string;

  constructor(url: string, token: string) {
    this.#url = url;
    this.#token = token;
  }

  cursor(): Promise<string> {
    return this.#ask(z.string(), "{ answer: eventCursor }");
  }

  async alertsAfter(after: string): Promise<Alert[]> {
    const query = `query ($after: String) { answer: events(filter: { alertsOnly: true }, after: $after, first: 100) {
      nodes { cursor type severity machineName message } } }`;
    return (await this.#ask(z.object({ nodes: alerts }), query, { after })).nodes;
  }

  async machine(name: string): Promise<{ state: string; holds: string[]; repair: string | undefined }> {
    const query = `query ($name: String!) { answer: machine(name: $name) {
      verdict { state } decision { holds { code } } remediations(first: 1) { nodes { state } } } }`;
    const { verdict, decision, remediations } = await this.#ask(machine, query, { name });
    return {
      state: verdict.state,
      holds: decision.holds.map(({ code }) => code),
      repair: remediations.nodes[0]?.state,
    };
  }

  async startRollout(input: object): Promise<string> {
    const query = `mutation ($input: RolloutStartInput!) {
      answer: rolloutStart(input: $input) { rollout { ${ROLLOUT} } userErrors { message } } }`;
    const payload = z.object({ rollout: rollout.nullable(), userErrors: z.array(z.object({ message: z.string() })) });
    const answer = await this.#ask(payload, query, { input });
    if (!answer.rollout) throw new Error(answer.userErrors.map(({ message }) => message).join(" "));
    return answer.rollout.id;
  }

  rollout(id: string): Promise<z.infer<typeof rollout>> {
    return this.#ask(rollout, `query ($id: ID!) { answer: rollout(id: $id) { ${ROLLOUT} } }`, { id });
  }

  async #ask<Answer>(shape: z.ZodType<Answer>, query: string, variables: object = {}): Promise<Answer> {
    const sent = await fetch(`${this.#url}/graphql`, {
      method: "POST",
      headers: { authorization: `Bearer ${this.#token}`, "content-type": "application/json" },
      body: JSON.stringify({ query, variables }),
    });
    const { data, errors } = response.parse(await sent.json());
    if (errors) throw new Error(errors.map(({ message }) => message).join(" "));
    return z.object({ answer: shape }).parse(data).answer;
  }
}

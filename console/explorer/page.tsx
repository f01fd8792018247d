import { type KeyboardEvent, type ReactNode, useState } from "react";
import { readStored, writeStored } from "../api/storage.ts";
import { useViewer } from "../api/viewer.ts";
import { Field, Problems } from "../ui/action.tsx";
import { Badge } from "../ui/badge.tsx";
import { Card, Code, Empty, Page } from "../ui/layout.tsx";
import { count } from "../ui/words.ts";
import { SchemaBrowser } from "./browser.tsx";
import { operationsIn } from "./operations.ts";
import type { Example } from "./schema.ts";
import { type Run, useRun } from "./use-run.ts";

const FIRST: Example = {
  query: `query Problems($states: [MachineState!]) {
  machines(filter: { states: $states }, first: 10) {
    totalCount
    nodes {
      name
      cluster { name }
      verdict { state message }
      decision { action holds { code message } }
    }
  }
}
`,
  variables: '{ "states": ["UNHEALTHY", "SUSPECT"] }',
};

export function ExplorerPage(): ReactNode {
  const slot = `explorer/${useViewer().name}`;
  // Variables are not stored, since they may hold a kubeconfig or another secret.
  const [example, setExample] = useState<Example>(() => {
    const query = readStored("sessionStorage", slot);
    return query === null || query === FIRST.query ? FIRST : { query, variables: "" };
  });
  const { run, start, stop } = useRun();
  const busy = run.state === "running" || run.state === "listening";
  const [chosen, choose] = useState("");
  const operations = operationsIn(example.query);
  const operation = operations.find(({ name }) => name === chosen) ?? operations[0];

  function edit(next: Example): void {
    setExample(next);
    writeStored("sessionStorage", slot, next.query);
  }

  function onKeyDown({ key, ctrlKey, metaKey, repeat }: KeyboardEvent): void {
    if (key === "Enter" && (ctrlKey || metaKey) && !repeat) start(example, operation);
  }

  return (
    <Page title="GraphQL explorer" note="Operations run with your token, and mutations take effect.">
      <div className="columns thirds">
        <SchemaBrowser onUse={edit} />
        <Card
          title="Operation"
          actions={
            <>
              <span className="muted">Ctrl+Enter</span>
              {operations.length > 1 && (
                <select
                  aria-label="Operation to run"
                  value={operation?.name ?? ""}
                  onChange={(event) => choose(event.target.value)}
                >
                  {operations.map(({ name, type }, index) => (
                    <option key={index} value={name ?? ""}>
                      {type} {name}
                    </option>
                  ))}
                </select>
              )}
              {busy && run.stoppable && (
                <button type="button" onClick={stop}>
                  Stop
                </button>
              )}
              <button
                type="button"
                className="primary"
                aria-disabled={run.state === "running"}
                // The second click of a double click would run a quick mutation again.
                onClick={({ detail }) => detail < 2 && start(example, operation)}
              >
                Run
              </button>
            </>
          }
        >
          <textarea
            aria-label="GraphQL"
            rows={22}
            wrap="off"
            spellCheck={false}
            value={example.query}
            onKeyDown={onKeyDown}
            onChange={(event) => edit({ ...example, query: event.target.value })}
          />
          <Field label="Variables, as JSON">
            <textarea
              rows={7}
              spellCheck={false}
              value={example.variables}
              onKeyDown={onKeyDown}
              onChange={(event) => edit({ ...example, variables: event.target.value })}
            />
          </Field>
        </Card>
        <Result run={run} />
      </div>
    </Page>
  );
}

function Result({ run: { state, replies, received, problem } }: { run: Run }): ReactNode {
  const errors = replies[0]?.errors ?? [];
  return (
    <Card
      title="Result"
      note={received > 1 && `The newest ${replies.length} of ${count(received, "result")}, newest first`}
      actions={state === "listening" && <Badge tone="busy">Listening</Badge>}
    >
      <Problems of={problem ? [{ message: problem }] : errors.slice(0, 3).map(({ message }) => ({ message }))} />
      {state === "idle" && <Empty>Run a query, a mutation or a subscription.</Empty>}
      {state === "running" && (
        <p className="empty loading" role="status">
          Running…
        </p>
      )}
      {state === "listening" && received === 0 && <Empty>Nothing has happened yet.</Empty>}
      {replies.length > 0 && <Code text={replies.map((reply) => JSON.stringify(reply, null, 2)).join("\n\n")} />}
    </Card>
  );
}

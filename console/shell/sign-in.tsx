import { type ReactNode, useEffect, useState } from "react";
import type { OidcClient } from "../../src/sign-in/login.ts";
import { messageOf } from "../api/client.ts";
import { goToProvider, offeredClient } from "../api/provider.ts";
import { signIn } from "../api/session.ts";
import { Field, Problems } from "../ui/action.tsx";

export function SignIn({ why }: { why: string | null }): ReactNode {
  const [token, setToken] = useState("");
  const [keep, setKeep] = useState(false);
  const [client, setClient] = useState<OidcClient | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  const shown = problem ?? why;
  useEffect(() => {
    offeredClient().then(setClient, (error: unknown) =>
      setProblem(`The ways to sign in cannot be read. ${messageOf(error)}`),
    );
  }, []);
  return (
    <main className="door">
      <title>Sign in · Fleetmedic</title>
      <form
        className="card"
        onSubmit={(event) => {
          event.preventDefault();
          signIn(token.trim(), keep ? "device" : "tab");
        }}
      >
        <h1 className="brand">
          <img src="/icon.svg" alt="" /> Fleetmedic
        </h1>
        <Problems of={shown ? [{ message: shown }] : []} />
        {client && (
          <button
            type="button"
            className="primary"
            onClick={() => void goToProvider(client).catch((error: unknown) => setProblem(messageOf(error)))}
          >
            Sign in with {new URL(client.issuer).hostname}
          </button>
        )}
        <p className="muted">
          {client
            ? "Or use the admin token, or a token that an admin made for you."
            : "Sign in with the admin token, a token that an admin made for you, or one from your identity provider."}
        </p>
        <Field label="Token">
          <input
            type="password"
            required
            autoFocus
            autoComplete="off"
            value={token}
            onChange={(event) => setToken(event.target.value)}
          />
        </Field>
        <label className="row">
          <input type="checkbox" checked={keep} onChange={(event) => setKeep(event.target.checked)} />
          Stay signed in on this device
        </label>
        <button type="submit" className={client ? undefined : "primary"}>
          Sign in
        </button>
      </form>
    </main>
  );
}

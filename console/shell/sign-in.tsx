import { type ReactNode, useState } from "react";
import { signIn } from "../api/session.ts";
import { Field, Problems } from "../ui/action.tsx";

export function SignIn({ why }: { why: string | null }): ReactNode {
  const [token, setToken] = useState("");
  const [keep, setKeep] = useState(false);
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
        <p className="muted">
          Sign in with the admin token, a token that an admin made for you, or one from your identity provider.
        </p>
        <Problems of={why ? [{ message: why }] : []} />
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
        <button type="submit" className="primary">
          Sign in
        </button>
      </form>
    </main>
  );
}

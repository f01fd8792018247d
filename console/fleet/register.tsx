import type { ReactNode } from "react";
import { request } from "../api/client.ts";
import { ClusterRegister } from "../api/generated/operations.ts";
import { allows, useViewer } from "../api/viewer.ts";
import { type Action, ActionButton, Field } from "../ui/action.tsx";

const REGISTER: Action = {
  title: "Register a cluster",
  verb: "Register",
  done: "Registered. Its clusters appear as they are found.",
  body: (
    <>
      <p>
        A management cluster brings all its workload clusters. They start in Observe mode, in which nothing is written
        to them.
      </p>
      <Field label="Name">
        <input name="name" required autoComplete="off" spellCheck={false} />
      </Field>
      <Field label="Kubeconfig, with certificates inlined">
        <textarea name="kubeconfig" required rows={8} autoComplete="off" spellCheck={false} />
      </Field>
      <p className="muted">
        <code>kubectl config view --minify --flatten</code> prints one.
      </p>
    </>
  ),
  run: async ({ text, idempotencyKey }) =>
    (await request(ClusterRegister, { input: { name: text("name"), kubeconfig: text("kubeconfig"), idempotencyKey } }))
      .clusterRegister,
};

export function RegisterButton(): ReactNode {
  return allows(useViewer().fleetRole, "ADMIN") && <ActionButton action={REGISTER}>Register a cluster</ActionButton>;
}

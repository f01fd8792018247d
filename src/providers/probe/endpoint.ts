import type { KubeClient } from "../../kube/client.ts";
import { asKubeError, isKubeError, type KubeErrorKind } from "../../kube/errors.ts";
import { servesCoreApi } from "../../kube/typed-calls.ts";
import type { ConnectionSettings, Credentials, ProbeProblem } from "../contract.ts";
import { configOf } from "../credentials.ts";
import { RetryingClient } from "./retrying-client.ts";

/** One API server of a registration, known to answer. */
export interface Endpoint {
  client: KubeClient;
  server: string;
  field: "kubeconfig" | "machinesKubeconfig";
  warnings: string[];
}

/** Ends a probe early. */
export class UnusableError extends Error {
  override readonly name = "UnusableError";
  readonly problems: ProbeProblem[];

  constructor(...problems: ProbeProblem[]) {
    super(problems.map(({ message }) => message).join(" "));
    this.problems = problems;
  }
}

const CODES: Partial<Record<KubeErrorKind, ProbeProblem["code"]>> = {
  kubeconfig: "KUBECONFIG",
  certificate: "CERTIFICATE",
  credentials: "CREDENTIALS",
  permission: "PERMISSION",
};

export function problemsFrom(error: unknown, field: ProbeProblem["field"]): ProbeProblem[] {
  if (error instanceof UnusableError) return error.problems;
  const { kind, message } = asKubeError(error, "protocol");
  return [{ code: CODES[kind] ?? "ADDRESS", field, message: `${message.charAt(0).toUpperCase()}${message.slice(1)}` }];
}

/** Reports any error of `work` as a problem with this field of the registration. */
export function withFieldErrors<Result>(field: ProbeProblem["field"], work: Promise<Result>): Promise<Result> {
  return work.catch((error: unknown) => {
    throw new UnusableError(...problemsFrom(error, field));
  });
}

/** The caller closes the client. */
export async function reach(
  credentials: Credentials,
  field: Endpoint["field"],
  settings: ConnectionSettings,
): Promise<Endpoint> {
  const { server, skipTlsVerify } = await withFieldErrors(field, configOf(credentials, settings));
  const client = new RetryingClient(() => configOf(credentials, settings));
  try {
    // Unlike /version, this is closed to anonymous callers, so it tries the credentials too.
    if (!(await servesCoreApi(client))) throw notKubernetes(server, field);
  } catch (error) {
    client.close();
    if (isKubeError(error, "notFound")) throw notKubernetes(server, field);
    if (isKubeError(error, "permission")) {
      throw new UnusableError({
        code: "CREDENTIALS",
        field,
        message: `${server} does not admit this user: ${error.message}`,
      });
    }
    throw new UnusableError(...problemsFrom(error, field));
  }
  const warnings = skipTlsVerify
    ? [`The certificate of ${server} is not verified: insecure-skip-tls-verify is set.`]
    : [];
  if (new URL(server).protocol === "http:") {
    warnings.push(`${server} has no TLS, so its answers are not verified and it is sent no credentials.`);
  }
  return { client, server, field, warnings };
}

function notKubernetes(server: string, field: Endpoint["field"]): UnusableError {
  return new UnusableError({
    code: "ADDRESS",
    field,
    message: `${server} answers, but is not a Kubernetes API server.`,
  });
}

import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { isRecord } from "../core/json.ts";
import { codeOf } from "./errors.ts";
import { kubeconfigError, selectContext, singleContext } from "./kubeconfig-context.ts";

type Fields = Record<string, unknown>;

/** For each field that names a file: the field for its content, and that field's encoding. */
const FILE_FIELDS = [
  ["certificate-authority", "certificate-authority-data", "base64"],
  ["client-certificate", "client-certificate-data", "base64"],
  ["client-key", "client-key-data", "base64"],
  ["tokenFile", "token", "utf8"],
  ["token-file", "token", "utf8"],
  ["idp-certificate-authority", "idp-certificate-authority-data", "base64"],
] as const;

/**
 * For the user's own machine only, never the service: it reads the files that a kubeconfig names. The result holds
 * one context, the current one unless another is named, so the user's other credentials stay behind.
 */
export async function inlineKubeconfig(text: string, directory: string, contextName?: string): Promise<string> {
  const context = selectContext(text, contextName);
  const [cluster, user] = [await inlineFiles(context.cluster, directory), await inlineFiles(context.user, directory)];
  return JSON.stringify(singleContext({ ...context, cluster, user }));
}

async function inlineFiles(fields: Fields, directory: string): Promise<Fields> {
  const inlined = { ...fields };
  for (const [pathField, contentField, encoding] of FILE_FIELDS) {
    const path = fields[pathField];
    if (typeof path !== "string") continue;
    inlined[contentField] ??= (await read(resolve(directory, path))).toString(encoding).trim();
    inlined[pathField] = undefined;
  }
  const provider = fields["auth-provider"];
  if (isRecord(provider) && isRecord(provider.config)) {
    inlined["auth-provider"] = { ...provider, config: await inlineFiles(provider.config, directory) };
  }
  return inlined;
}

function read(file: string): Promise<Buffer> {
  return readFile(file).catch((error: unknown) => {
    throw kubeconfigError(`${file} cannot be read (${codeOf(error)})`);
  });
}

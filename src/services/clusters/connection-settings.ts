import { KubeError, messageOf } from "../../kube/errors.ts";
import { type KubeconfigContext, selectContext } from "../../kube/kubeconfig-context.ts";
import type { ConnectionSettings } from "../../providers/contract.ts";
import type { Settings } from "../../config/settings.ts";
import { kubeconfigThreads } from "../threads/pool.ts";
import { SELECT_CONTEXT } from "./select-context.ts";

/** Three times a usual kubeconfig. With aliases, the time to parse YAML grows with the square of its length. */
const LONGEST_ON_MAIN_THREAD = 16 * 1024;

/** `owner` says who connects, such as a registration's name, so that owners take turns at the thread. */
export function connectionSettings(
  { allowedCommands, allowedSecretUrls }: Settings,
  owner: string,
): ConnectionSettings {
  async function select(text: string): Promise<KubeconfigContext> {
    if (text.length <= LONGEST_ON_MAIN_THREAD) return selectContext(text);
    const found = await kubeconfigThreads.run(owner, SELECT_CONTEXT, text).catch(messageOf);
    if (typeof found === "string") throw new KubeError("kubeconfig", found);
    return found;
  }
  return { allowedCommands, allowedSecretUrls, selectContext: select };
}

import { messageOf } from "../../kube/errors.ts";
import { type KubeconfigContext, selectContext } from "../../kube/kubeconfig-context.ts";

/** Runs in a thread of the pool. A problem is returned, since an error loses its kind on the way back. */
export function contextOrProblem(text: string): KubeconfigContext | string {
  try {
    return selectContext(text);
  } catch (error) {
    return messageOf(error);
  }
}

export const SELECT_CONTEXT = { module: import.meta.url, run: contextOrProblem, doing: "Reading the kubeconfig" };

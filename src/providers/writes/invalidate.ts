import { isKubeError } from "../../kube/errors.ts";
import type { LiveObject, ObjectCache } from "../feed/object-cache.ts";
import type { Parsed } from "../objects/object.ts";
import { WITHDRAWN_ANNOTATION } from "../tags.ts";
import type { Write } from "./live-machine.ts";

/**
 * Changes an object, so that a write of ours that is still on its way fails its precondition. If that write lands
 * first, this one conflicts instead, and the next undo finds the mark.
 */
export async function invalidatePendingWrite<Value extends Parsed>(
  objects: ObjectCache<Value>,
  read: LiveObject<Value>,
  { signal }: Write,
): Promise<void> {
  // A patch that changes nothing leaves the version as it is, so the value must be new each time.
  const annotations = { [WITHDRAWN_ANNOTATION]: read.raw.metadata.resourceVersion };
  try {
    await objects.patch(read, { metadata: { annotations } }, { signal });
  } catch (error) {
    // Where patching is refused there is no more to be done, and no mark that a person would have to remove.
    if (!isKubeError(error, "permission", "invalid")) throw error;
  }
}

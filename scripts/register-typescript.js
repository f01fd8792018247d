// Lets a thread import Fleetmedic's source. `--import tsx` registers its loader only in the main thread.
import { register } from "tsx/esm/api";

register();

import { createContext } from "react";

/** True while the data around a component is still that of another page or filter. */
export const Outdated = createContext(false);

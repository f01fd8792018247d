import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { restoreSession } from "./api/session.ts";
import { App } from "./shell/app.tsx";
import { restoreTheme } from "./shell/theme.tsx";

restoreTheme();
restoreSession();

createRoot(document.getElementById("root") ?? document.body).render(
  <StrictMode>
    <App />
  </StrictMode>,
);

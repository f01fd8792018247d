import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { returnFromProvider } from "./api/provider.ts";
import { restoreSession } from "./api/session.ts";
import { App } from "./shell/app.tsx";
import { restoreTheme } from "./shell/theme.tsx";

restoreTheme();
restoreSession();

// Not a top-level await: the sign-in library's chunk may import this one, and the two would wait for each other.
void returnFromProvider().then(() =>
  createRoot(document.getElementById("root") ?? document.body).render(
    <StrictMode>
      <App />
    </StrictMode>,
  ),
);

import { Component, type ReactNode } from "react";
import { messageOf } from "../api/client.ts";
import { Notice } from "../ui/layout.tsx";

/** Keeps a fault in one page from blanking the whole console. */
export class CrashGuard extends Component<{ children: ReactNode }, { fault: string | null }> {
  override state = { fault: null };

  static getDerivedStateFromError(error: unknown): { fault: string } {
    return { fault: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.fault === null) return this.props.children;
    return (
      <Notice
        tone="bad"
        actions={
          <button type="button" onClick={() => location.reload()}>
            Reload
          </button>
        }
      >
        This page could not be drawn: {this.state.fault}
      </Notice>
    );
  }
}

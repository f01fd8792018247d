import { equal } from "../core/equal.ts";
import type { Access, Connection, Discovery } from "../providers/contract.ts";
import { connect } from "../providers/index.ts";
import type { RosterRegistration } from "../store/watching/roster.ts";
import { openAccess, UNREADABLE_ACCESS } from "../services/clusters/access.ts";
import type { Backend } from "../services/context.ts";
import { recordDiscovery } from "./discovery.ts";
import { unusableConnection } from "./unusable-connection.ts";
import { connectionSettings } from "../services/clusters/connection-settings.ts";

/** This worker's connection to one registration. Every worker with one of its clusters has one; its holder records. */
export class Link {
  registration: RosterRegistration;
  readonly connection: Connection;
  private readonly backend: Backend;
  private latest: Discovery | null = null;
  private recorded: Discovery | null = null;

  constructor(backend: Backend, registration: RosterRegistration, onDiscovery: () => void) {
    this.backend = backend;
    this.registration = registration;
    const { name, namespace, provider, management, method, sealedAccess } = registration;
    let access: Access;
    try {
      access = openAccess(backend.cipher, sealedAccess);
    } catch (error) {
      backend.log.error({ err: error, registration: name }, "a registration's credentials cannot be decrypted");
      this.connection = unusableConnection(UNREADABLE_ACCESS);
      this.latest = { kind: "lost", reason: UNREADABLE_ACCESS };
      return;
    }
    this.connection = connect({
      target: { name, namespace, access },
      provider,
      management,
      method,
      now: backend.now,
      ...connectionSettings(backend.settings, name),
      onDiscovery: (discovery) => {
        this.latest = discovery;
        onDiscovery();
      },
    });
  }

  serves({ accessVersion, method }: RosterRegistration): boolean {
    return accessVersion === this.registration.accessVersion && method === this.registration.method;
  }

  update(registration: RosterRegistration): void {
    this.registration = registration;
    // A cluster that was left out, or was still being removed, may be free to add now.
    this.recorded = null;
  }

  async recordDiscovery(): Promise<void> {
    const { latest } = this;
    if (!latest || equal(this.recorded, latest)) return;
    await recordDiscovery(this.backend, this.registration, latest);
    this.recorded = latest;
  }
}

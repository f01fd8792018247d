import { equal } from "../core/equal.ts";
import type { Access, Connection, Discovery } from "../providers/contract.ts";
import { leaseNameOf } from "../providers/guard/pause.ts";
import { connect } from "../providers/index.ts";
import type { RosterCluster, RosterRegistration } from "../store/watching/roster.ts";
import { openAccess, UNREADABLE_ACCESS } from "../services/clusters/access.ts";
import { clockProblemLogger, disagreementWith } from "../services/clock.ts";
import type { Backend } from "../services/context.ts";
import type { Repeater } from "../services/repeat.ts";
import { recordDiscovery } from "./discovery.ts";
import { unusableConnection } from "./unusable-connection.ts";
import { connectionSettings } from "../services/clusters/connection-settings.ts";

export type SessionDependencies = Pick<
  Backend,
  "database" | "broker" | "cipher" | "settings" | "log" | "now" | "clockProblem"
>;

/** This worker's connection to one registration. Only the holder of the registration's lease records what it finds. */
export class RegistrationSession {
  readonly connection: Connection;
  private readonly logClockProblem: (problem: string | null) => void;
  private latest: Discovery | null = null;
  private isDivided = false;
  private recorded: Discovery | null = null;

  constructor(
    private readonly dependencies: SessionDependencies,
    public registration: RosterRegistration,
    sync: Pick<Repeater, "soon">,
  ) {
    const { name, namespace, provider, management, method, sealedAccess } = registration;
    this.logClockProblem = clockProblemLogger(dependencies.log.child({ registration: name }));
    let access: Access;
    try {
      access = openAccess(dependencies.cipher, sealedAccess);
    } catch (error) {
      dependencies.log.error({ err: error, registration: name }, "a registration's credentials cannot be decrypted");
      this.connection = unusableConnection(UNREADABLE_ACCESS);
      this.latest = { kind: "lost", reason: UNREADABLE_ACCESS };
      return;
    }
    this.connection = connect({
      target: { name, namespace, access },
      provider,
      management,
      method,
      guardLease: leaseNameOf(registration.installationId, registration.id),
      now: dependencies.now,
      ...connectionSettings(dependencies.settings, name),
      onDiscovery: (discovery) => {
        this.latest = discovery;
        void sync.soon();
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

  /** A lone worker reads all Machines in one watch. Once it has had company, it reads only its own clusters'. */
  setShare(clusters: readonly RosterCluster[], hasCompany: boolean): void {
    this.isDivided ||= hasCompany;
    if (this.isDivided) this.connection.divide(clusters);
  }

  /** Why the timestamps in its clusters cannot be compared with our time; null if they can. */
  clockProblem(): string | null {
    const ours = this.dependencies.clockProblem();
    if (ours !== null) return ours;
    const disagreement = disagreementWith(this.connection.serverClock(), this.dependencies.now());
    this.logClockProblem(disagreement);
    return disagreement;
  }

  async recordDiscovery(): Promise<void> {
    const { latest } = this;
    if (!latest || equal(this.recorded, latest)) return;
    await recordDiscovery(this.dependencies, this.registration, latest);
    this.recorded = latest;
  }
}

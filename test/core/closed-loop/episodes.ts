import { equal } from "../../../src/core/equal.ts";
import { type Cause, type Host, type Site, ZONES } from "./site.ts";

// What can happen to a cluster. Only `fault` breaks a host: after each of the others every host is as sound as before.

const taint = (key: string) => ({ key, value: "", effect: "NoSchedule", addedAt: null });
const isWorker = (host: Host) => host.role === "worker";

/** Does something to a host that nothing else is happening to. */
function toIdleHost(name: string, fits: (host: Host, site: Site) => boolean, act: (host: Host, site: Site) => void) {
  return (site: Site) => {
    const idle = [...site.hosts.values()].filter(
      (host) => host.busy === null && host.troubles.size === 0 && !host.broken && fits(host, site),
    );
    if (idle.length === 0) return;
    const host = site.random.pick(idle);
    site.note(`${name} ${host.name}`);
    act(host, site);
    site.publish(host);
  };
}

/** Keeps it down for a reason that shows on it, and brings it back a little after that reason has gone. */
function takeDown(site: Site, host: Host, busy: string, fields: Host["nodeFields"], plain: Host["nodeFields"]) {
  const { between, pick } = site.random;
  host.busy = busy;
  Object.assign(host.nodeFields, fields);
  site.later(host, between(1, 60), () => host.troubles.set(busy, pick(["False", "Unknown"])));
  site.later(host, between(100, 1500), () => {
    // It began and ended while the cluster could not be read.
    const seen = site.cluster.truth.get(host.name)?.node;
    const shown =
      seen?.kind === "present" && Object.entries(fields).every(([key, value]) => equal(seen.facts[key], value));
    if (!shown) host.indistinguishable = true;
    Object.assign(host.nodeFields, plain);
    host.busy = "returning";
    if (busy === "excluded") host.troubles.delete(busy);
    site.later(host, between(1, 60), () => {
      host.troubles.delete(busy);
      host.busy = null;
    });
  });
}

const fault = toIdleHost("fault", Boolean, (host, site) => {
  host.broken = true;
  host.troubles.set("fault", site.random.pick(["False", "Unknown"]));
  if (!site.standIns && site.random.between(0, 1) < 0.2) host.node = "deleted";
});

const blip = toIdleHost("blip", Boolean, (host, site) => {
  host.troubles.set("blip", site.random.pick(["False", "Unknown"]));
  site.later(host, site.random.between(10, 240), () => host.troubles.delete("blip"));
});

const scaleDown = toIdleHost("scale down", isWorker, (host, site) => {
  host.busy = "leaving";
  const keys = ["ToBeDeletedByClusterAutoscaler", "karpenter.sh/disrupted"];
  const marks = [{ deletingSince: site.world.now }, ...keys.map((key) => ({ taints: [taint(key)] }))];
  Object.assign(host.nodeFields, site.random.pick(marks));
  site.later(host, site.random.between(1, 100), () => host.troubles.set("leaving", "Unknown"));
  site.later(host, site.random.between(100, 900), () => site.remove(host));
});

const update = toIdleHost("update", Boolean, (host, site) =>
  takeDown(site, host, "updating", { updater: "kured" }, { updater: undefined }),
);

const exclude = toIdleHost("exclude", isWorker, (host, site) => {
  const labels = { "remediation.medik8s.io/exclude-from-remediation": "true" };
  takeDown(site, host, "excluded", { labels }, { labels: {} });
});

const powerOff = toIdleHost(
  "power off",
  (host, site) => site.standIns && isWorker(host),
  (host, site) =>
    takeDown(site, host, "off", { taints: [taint("node.cloudprovider.kubernetes.io/shutdown")] }, { taints: [] }),
);

/** A dead Node holds its Node's name, or a restore has lost the reference to it. */
const mispair = toIdleHost(
  "mispair",
  (_, site) => !site.standIns,
  (host, site) => {
    host.busy = "mispaired";
    host.pairing = site.random.pick(["stale", "lost"]);
    site.later(host, site.random.between(100, 2000), () => Object.assign(host, { pairing: "right", busy: null }));
  },
);

function scaleUp(site: Site) {
  const count = Math.floor(site.random.between(1, 7));
  site.note(`scale up by ${count}`);
  for (let added = 0; added < count; added++) {
    site.world.after(Math.ceil(site.random.between(0, 30)), () => site.add("worker", site.random.pick(ZONES), false));
  }
}

/**
 * A cause that hosts share. It can be told from faults of their own only while enough of them show it, with nothing
 * else to explain their state: `enough` says how many the manual promises to need.
 */
function share(site: Site, cause: Cause, enough: (witnesses: Host[]) => boolean) {
  const { between } = site.random;
  const seconds = Math.ceil(between(100, 2500));
  const hit = () => [...site.hosts.values()].filter(cause.hits);
  site.causes.add(cause);
  for (const host of hit()) site.later(host, between(1, 40), () => host.troubles.set(cause, cause.status));
  const stopLooking = site.watch(() => {
    const visible = (host: Host) => host.node === "present" || (host.node === "awaited" && !site.standIns);
    const shows = (host: Host) =>
      host.busy === null && visible(host) && (host.hasBeenReady || cause.status === "False");
    if (!enough(hit().filter(shows))) for (const host of hit()) host.indistinguishable = true;
  });
  site.world.after(seconds, () => {
    for (const host of hit()) site.later(host, between(1, 40), () => host.troubles.delete(cause));
    site.causes.delete(cause);
    stopLooking();
  });
  return seconds;
}

const twoWorkers = (witnesses: Host[]) => witnesses.filter(isWorker).length >= 2;

function partition(site: Site) {
  if (site.causes.size > 0) return;
  const extent = site.random.pick(["workers", "cluster", "hibernation", "zone"]);
  const zone = site.random.pick(ZONES);
  site.note(`partition of ${extent} (${zone})`);
  if (extent === "zone") {
    const elsewhere = (host: Host) => host.zone !== zone && host.busy === null && host.hasBeenReady;
    const enough = (witnesses: Host[]) => witnesses.length >= 3 && [...site.hosts.values()].some(elsewhere);
    share(site, { hits: (host) => host.zone === zone, status: "Unknown" }, enough);
    return;
  }
  const withControlPlane = (witnesses: Host[]) => witnesses.some(isWorker) && witnesses.length >= 2;
  const enough = extent === "workers" ? twoWorkers : withControlPlane;
  const seconds = share(site, { hits: extent === "workers" ? isWorker : Boolean, status: "Unknown" }, enough);
  if (extent !== "hibernation") return;
  site.disconnect();
  site.world.after(seconds - 30, () => site.reconnect());
}

/** For a cluster whose workers are all yet to be made. */
export function startWithoutNetwork(site: Site) {
  site.note("no CNI");
  // The first of a batch is waited for only if the next appears less than half a timeout behind it.
  const together = (witnesses: Host[]) => {
    const [first, second = Infinity] = witnesses.map((host) => host.machineFields.createdAt).sort((a, b) => a - b);
    return first === undefined || (site.standIns && site.world.now < first + 150_000) || second < first + 150_000;
  };
  const seconds = share(site, { hits: isWorker, status: "False" }, together);
  // A Node that is last to come up, with none of the others overdue, has simply outlasted its timeout.
  site.world.after(seconds, () => {
    const workers = [...site.hosts.values()].filter((host) => isWorker(host) && host.node === "present");
    const overdue = workers.filter((host) => host.nodeFields.createdAt + 300_000 < site.world.now);
    if (overdue.length === 0) for (const host of workers) host.indistinguishable = true;
  });
}

function loseView(site: Site) {
  site.note("view lost");
  site.disconnect();
  site.world.after(Math.ceil(site.random.between(5, 900)), () => site.reconnect());
}

function restart(site: Site) {
  site.note("restart");
  site.restart();
}

export const EPISODES = [
  fault,
  fault,
  fault,
  blip,
  blip,
  scaleUp,
  scaleDown,
  update,
  exclude,
  powerOff,
  mispair,
  partition,
  loseView,
  restart,
];

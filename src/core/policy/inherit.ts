import { equal } from "../equal.ts";
import { parsePercent } from "../limits.ts";
import type { IntOrPercent } from "../model/basics.ts";
import type { BrakeSettings, PolicySpec, PolicyVersion, RemediationSpec } from "../model/policy.ts";
import { lockingPolicies } from "./lineage.ts";
import { keepLocks, lockedRules, locksBrake, STARTUP } from "./locks.ts";
import { fieldsBelow } from "./loosening.ts";
import { checksWith, cover, rulesOf, startupTimeoutOf, type WrittenRule } from "./written-rules.ts";

/** Something that a policy says to no effect, because a base has locked it. */
export interface Breach {
  field: string;
  /** The locked value, in words. */
  locked: string;
  by: string;
}

const INHERITED = ["clusterSelector", "clusterClass", "selector", "priority", "delivery"] as const;
const LIMITS = ["triggerIf", "maxInFlight", "maintenance"] as const;

/** The spec with which a policy that extends `base` judges. Where it breaches a lock, the lock wins. */
export function inherit(written: PolicySpec, base: PolicyVersion): { spec: PolicySpec; breaches: Breach[] } {
  const locks = lockingPolicies([base]);
  const breaches: Breach[] = [];
  const own = rulesOf(written).filter((rule) => {
    const breach = locks.flatMap((locking) => ruleBreach(written, rule, locking) ?? [])[0];
    // A preset's rule yields to a lock as it does to any written rule.
    if (breach && indexIn(written, rule) >= 0) breaches.push(breach);
    return breach === undefined;
  });
  const kept = rulesOf(base.spec).filter((rule) => !isReplaced(rule, own));
  const { presets: _expanded, ...fields } = written;
  const remediation = mergeRemediation(base.spec.remediation, written.remediation);
  let spec: PolicySpec = {
    ...Object.fromEntries(INHERITED.flatMap((key) => (base.spec[key] === undefined ? [] : [[key, base.spec[key]]]))),
    ...fields,
    checks: checksWith([...own, ...kept], startupTimeoutOf(written) ?? startupTimeoutOf(base.spec)),
    ...(remediation && { remediation }),
  };
  for (const locking of locks) {
    const held = keepLocks(spec, locking.spec);
    const found = [...settingBreaches(written, spec, held), ...limitBreaches(written, held, locking.spec)];
    breaches.push(...found.map((breach) => ({ ...breach, by: locking.name })));
    spec = found.some(({ field }) => field === "spec.delivery") ? { ...held, delivery: "Direct" } : held;
  }
  return { spec: { ...spec, resolvedFrom: { written, base } }, breaches };
}

/** A rule that only alerts, and sooner, is an early warning: the repair stays. */
function isReplaced(inherited: WrittenRule, own: readonly WrittenRule[]): boolean {
  const { alertOnly, timeoutSeconds } = inherited.spec;
  return cover(
    own.filter(({ spec }) => alertOnly || !spec.alertOnly || spec.timeoutSeconds >= timeoutSeconds),
    inherited,
  );
}

function indexIn({ checks }: PolicySpec, { list, spec }: WrittenRule): number {
  return checks?.[list]?.findIndex((each) => each === spec) ?? -1;
}

/** A rule breaches a lock if locked rules already do all that it does, or if it gives a locked expression new text. */
function ruleBreach(written: PolicySpec, rule: WrittenRule, locking: PolicyVersion): Breach | null {
  const locked = lockedRules(locking.spec).filter(
    ({ list, subject }) => list === rule.list && subject === rule.subject,
  );
  if (locked.some(({ spec }) => equal(spec, rule.spec))) return null;
  const { timeoutSeconds, alertOnly, steps } = rule.spec;
  const stronger = locked.filter(
    ({ spec }) =>
      (alertOnly || !spec.alertOnly) &&
      (spec.timeoutSeconds < timeoutSeconds ||
        (spec.timeoutSeconds === timeoutSeconds && (alertOnly || (steps !== undefined && spec.steps !== undefined)))),
  );
  const rewritten = locked.filter(({ label, timerKey }) => label === rule.label && timerKey !== rule.timerKey);
  const named = cover(stronger, rule) ? stronger : rewritten;
  if (named.length === 0) return null;
  return {
    field: `spec.checks.${rule.list}[${indexIn(written, rule)}]`,
    locked: named.map(({ label, spec }) => `the rule ${label} for ${spec.timeoutSeconds}s`).join(" and "),
    by: locking.name,
  };
}

type Found = Omit<Breach, "by">;

function settingBreaches(written: PolicySpec, merged: PolicySpec, held: PolicySpec): Found[] {
  const brakes = fieldsBelow(merged, held).map((field) => ({ field, locked: `the brake ${field.split(".")[3]}` }));
  const startup = startupTimeoutOf(held);
  if (written.checks?.[STARTUP] === undefined || startup === startupTimeoutOf(merged)) return brakes;
  return [{ field: `spec.checks.${STARTUP}`, locked: `a start-up timeout of ${startup}s` }, ...brakes];
}

/** Cluster API knows nothing of our brakes, nor of a second limit beside a policy's own. */
function limitBreaches({ remediation: own = {} }: PolicySpec, held: PolicySpec, locking: PolicySpec): Found[] {
  const native = held.delivery === "Native";
  if (native && locking.delivery !== "Native" && locking.locks?.brakes?.length) {
    return [{ field: "spec.delivery", locked: "brakes, which Cluster API would pass" }];
  }
  const { remediation: locked = {} } = locking;
  const looser = {
    triggerIf: exceeds(own.triggerIf?.unhealthyLessThanOrEqualTo, locked.triggerIf?.unhealthyLessThanOrEqualTo),
    maxInFlight: exceeds(own.maxInFlight, locked.maxInFlight),
    maintenance: false,
  };
  return LIMITS.filter((limit) => locksBrake(locking, limit) && own[limit] !== undefined)
    .filter((limit) => looser[limit] || (native && !equal(own[limit], locked[limit])))
    .map((limit) => ({
      field: `spec.remediation.${limit}`,
      locked: `${limit} ${JSON.stringify(locked[limit] ?? "unset")}`,
    }));
}

/** False where one is a count and the other a percentage. */
function exceeds(given: IntOrPercent | undefined, limit: IntOrPercent | undefined): boolean {
  if (typeof given === "number" && typeof limit === "number") return given > limit;
  if (typeof given !== "string" || typeof limit !== "string") return false;
  return (parsePercent(given) ?? 0) > (parsePercent(limit) ?? 0);
}

function mergeRemediation(base?: RemediationSpec, own?: RemediationSpec): RemediationSpec | undefined {
  if (base === undefined || own === undefined) return own ?? base;
  // A template is a way to give steps, so either of the two replaces both.
  const { steps: _steps, templateRef: _template, ...withoutSteps } = base;
  const merged = { ...(own.steps || own.templateRef ? withoutSteps : base), ...own };
  if (base.freezes && own.freezes) merged.freezes = [...base.freezes, ...own.freezes];
  if (base.brakes && own.brakes) {
    const names = Object.keys({ ...base.brakes, ...own.brakes }) as (keyof BrakeSettings)[];
    merged.brakes = Object.fromEntries(names.map((name) => [name, { ...base.brakes?.[name], ...own.brakes?.[name] }]));
  }
  return merged;
}

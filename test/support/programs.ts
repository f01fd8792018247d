import { findInstalled, obtainProgram, type Program } from "../../src/app/local/programs.ts";

const PROGRAMS = {
  etcd: { conda: "etcd", apt: "etcd-server", brew: "etcd" },
  "kube-apiserver": { conda: "kubernetes-server" },
  kubectl: { conda: "kubernetes-client", apt: "kubernetes-client", brew: "kubectl" },
  helm: { conda: "kubernetes-helm", brew: "helm" },
  "docker-compose": { conda: "docker-compose", brew: "docker-compose" },
} satisfies Record<string, Partial<Program>>;

/** Finds a program that only tests need, or gets it the way the service gets Postgres. */
export function testProgram(name: keyof typeof PROGRAMS): Promise<string> {
  return obtainProgram({ title: name, names: [name], ...PROGRAMS[name] });
}

/** For what conda-forge lacks. Its tests are skipped where it is not installed, but never under `.ci/run`. */
export function optionalProgram(names: string[], debianPackage: string): string | undefined {
  const path = findInstalled({ names });
  if (path) return path;
  const problem = `${names[0]} is not installed (Debian has it in ${debianPackage})`;
  if (process.env.FLEETMEDIC_TEST_EVERYTHING) throw new Error(problem);
  console.warn(`${problem}, so the tests that need it are skipped.`);
  return undefined;
}

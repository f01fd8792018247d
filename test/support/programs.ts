import { obtainProgram, type Program } from "../../src/runtime/local/programs.ts";

const PROGRAMS = {
  etcd: { conda: "etcd", apt: "etcd-server", brew: "etcd" },
  "kube-apiserver": { conda: "kubernetes-server" },
  kubectl: { conda: "kubernetes-client", apt: "kubernetes-client", brew: "kubectl" },
  helm: { conda: "kubernetes-helm", brew: "helm" },
  promtool: { conda: "prometheus", apt: "prometheus", brew: "prometheus" },
  "docker-compose": { conda: "docker-compose", brew: "docker-compose" },
} satisfies Record<string, Partial<Program>>;

/** Finds a program that only tests need, or gets it the way the service gets Postgres. */
export function testProgram(name: keyof typeof PROGRAMS): Promise<string> {
  return obtainProgram({ title: name, names: [name], ...PROGRAMS[name] });
}

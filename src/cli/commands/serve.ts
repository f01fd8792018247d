import { type Command, Option } from "commander";
import { examples } from "../options.ts";

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .summary("run the service")
    .description("Run the service. Without DATABASE_URL and REDIS_URL it runs its own Postgres and Redis.")
    .addOption(
      new Option("--role <role>", "the part that this process plays").choices(["all", "api", "worker"]).default("all"),
    )
    .addHelpText("after", examples("fleetmedic serve", "FLEETMEDIC_PORT=4001 fleetmedic serve --role worker"))
    .action(async ({ role }: { role: "all" | "api" | "worker" }) => {
      const { serve } = await import("../../app/serve.ts");
      await serve(role);
    });
}

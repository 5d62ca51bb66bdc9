import { shippedFiles } from "@/server/governance/policy/files";
import { required } from "@/server/platform/errors";

/** A file of policies/, by its name without the extension. */
export function shippedPolicy(name: string) {
  return required(
    shippedFiles().find((file) => file.name === name),
    `policies/${name}.yaml`,
  );
}

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { AnyProcedure } from "@trpc/server";
import { appRouter } from "@/server/api/root";
import type { RouteAccess } from "@/server/api/route";
import type { Access } from "@/server/auth/roles";
import { projectRoot } from "@/server/platform/project-root";

/** One way into the product, and the permission that its source declares. */
export interface Entrance {
  kind: "page" | "route" | "procedure" | "server action";
  method: string;
  path: string;
  access: RouteAccess | undefined;
}

const METHODS = /\b(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)\b/g;

export function findEntrances(): Entrance[] {
  return [...procedures(), ...sourcesIn("app").flatMap(entrancesOf), ...serverActions()];
}

function procedures(): Entrance[] {
  return Object.entries(appRouter._def.procedures as unknown as Record<string, AnyProcedure>).map(
    ([name, { _def }]) => ({
      kind: "procedure",
      method: _def.type === "mutation" ? "POST" : "GET",
      path: `/api/trpc/${name}`,
      access: (_def.meta as { access?: Access } | undefined)?.access,
    }),
  );
}

function sourcesIn(folder: string) {
  const root = join(projectRoot(), folder);
  return readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((file) => /\.[jt]sx?$/.test(file))
    .map((file) => ({ file: `/${file}`, source: readFileSync(join(root, file), "utf8") }));
}

function entrancesOf({ file, source }: { file: string; source: string }): Entrance[] {
  const [, folder = "", kind] = file.match(/^(.*)\/(page|route)\.\w+$/) ?? [];
  const path = folder.replaceAll(/\/\(.*?\)/g, "").replaceAll(/\[[^/]+\]/g, "x") || "/";
  const declared = (start: string) =>
    source.match(new RegExp(`${start}(?:<[^(]*>)?\\(\\s*"([\\w.-]+)"`))?.[1] as Access | undefined;
  if (kind === "page") return [{ kind, method: "GET", path, access: declared("export default page") }];
  if (kind !== "route") return [];

  const methods = [...new Set(source.match(/^export [^=(;]*/gm)?.flatMap((line) => line.match(METHODS) ?? []))];
  if (methods.length === 0) return [{ kind, method: "GET", path, access: undefined }];
  return methods.map((method) => {
    const original = source.match(new RegExp(`export const ${method} = ([A-Z]+);`))?.[1] ?? method;
    return { kind, method, path, access: declared(`export const ${original} = route`) };
  });
}

/** A server action is an entrance that has no way to declare a permission. */
function serverActions(): Entrance[] {
  return ["app", "components", "server"]
    .flatMap(sourcesIn)
    .filter(({ source }) => /["']use server["']/.test(source))
    .map(({ file }) => ({ kind: "server action", method: "POST", path: file, access: undefined }));
}

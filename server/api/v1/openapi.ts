import { z } from "zod";
import { jsonSchemaOf, MAX_AGENT_BODY_BYTES, type Operation } from "./operation";
import { OPERATIONS } from "./operations";

const FAILURES = {
  400: "The input is not valid. `fields` says what is wrong with each field.",
  401: "The token is missing, unknown or revoked.",
  403: "The token lacks the scope.",
  409: "The desk refused it, or the idempotency key was used with another body.",
  413: `The body is over ${MAX_AGENT_BODY_BYTES / 1024} KiB.`,
  429: "The token is over its rate limit. Retry-After says for how many seconds.",
  503: "The desk is not running. Nothing was done.",
};

const failureSchema = z.object({ error: z.string(), fields: z.record(z.string(), z.string()).optional() });

function json(schema: object): object {
  return { content: { "application/json": { schema } } };
}

function inputOf({ method, input }: Operation): object {
  const schema = jsonSchemaOf(input, "input");
  if (method === "POST") return { requestBody: { required: true, ...json(schema) } };
  const parameters = Object.entries(schema.properties ?? {}).map(([name, field]) => ({
    name,
    in: "query",
    schema: field,
    required: schema.required?.includes(name) ?? false,
  }));
  return { parameters };
}

function describe(described: Operation): object {
  const { name, description, scope, output } = described;
  const failure = json({ $ref: "#/components/schemas/Failure" });
  return {
    operationId: name,
    description,
    security: [{ token: scope ? [scope] : [] }],
    ...inputOf(described),
    responses: {
      200: { description: "Done.", ...json(jsonSchemaOf(output, "output")) },
      ...Object.fromEntries(
        Object.entries(FAILURES).map(([status, why]) => [status, { description: why, ...failure }]),
      ),
    },
  };
}

export function openApiDocument(): object {
  const paths: Record<string, object> = {};
  for (const each of OPERATIONS)
    paths[each.path] = { ...paths[each.path], [each.method.toLowerCase()]: describe(each) };
  return {
    openapi: "3.1.0",
    info: { title: "Countersign for outside agents", version: "1" },
    servers: [{ url: "/api/v1" }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      schemas: { Failure: jsonSchemaOf(failureSchema, "output") },
    },
  };
}

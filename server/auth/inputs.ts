import { z } from "zod";
import { CLASSIFICATIONS } from "@/server/mesh/classification";
import { DEFAULT_CLEARANCE, MIN_PASSWORD_LENGTH } from "./defaults";
import { ROLES } from "./roles";

const MAX_PASSWORD_LENGTH = 256;

export const email = z
  .string()
  .trim()
  .toLowerCase()
  .max(254, "An email address has at most 254 characters.")
  .regex(z.regexes.html5Email, "An email address looks like name@example.com.");

export const name = z
  .string()
  .trim()
  .min(1, "Give a name.")
  .max(100, "A name has at most 100 characters.")
  .regex(/^\P{Cc}*$/u, "A name cannot hold control characters.");

export const password = z
  .string()
  .min(MIN_PASSWORD_LENGTH, `A password needs at least ${MIN_PASSWORD_LENGTH} characters.`)
  .max(MAX_PASSWORD_LENGTH, `A password has at most ${MAX_PASSWORD_LENGTH} characters.`);

export const roles = z.array(z.enum(ROLES, `A role is one of ${ROLES.join(", ")}.`));

export const clearance = z.enum(CLASSIFICATIONS, `A clearance is one of ${CLASSIFICATIONS.join(", ")}.`);

export const newPerson = z.object({
  name,
  email,
  roles: roles.min(1, "Choose at least one role."),
  clearance: clearance.default(DEFAULT_CLEARANCE),
});

export type NewPerson = z.infer<typeof newPerson>;

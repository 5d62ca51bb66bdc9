export const ROLES = ["reviewer", "operator", "compliance", "admin"] as const;

export type Role = (typeof ROLES)[number];

/** The one table of who may do what. The server enforces it, and the screens read it. */
export const PERMISSIONS = {
  read: { to: "Read the console", roles: ROLES },
  approve: { to: "Approve and reject requests", roles: ["operator"] },
  "desk.manage": { to: "Create and configure desks", roles: ["operator"] },
  operate: { to: "Run desks and jobs", roles: ["operator"] },
  "prices.import": { to: "Import prices", roles: ["operator", "admin"] },
  "mode.countersign": { to: "Countersign a looser execution mode", roles: ["operator", "compliance"] },
  halt: { to: "Halt trading", roles: ["operator", "compliance", "admin"] },
  resume: { to: "Resume trading", roles: ["operator", "compliance"] },
  demote: { to: "Demote agents and revoke grants", roles: ["operator", "compliance", "admin"] },
  "agents.register": { to: "Register outside agents", roles: ["operator", "admin"] },
  "agents.review": { to: "Clear an agent's flag", roles: ["operator", "compliance"] },
  "policy.edit": { to: "Edit policies", roles: ["compliance"] },
  "policy.publish": { to: "Publish policies", roles: ["compliance"] },
  restrict: { to: "Restrict instruments", roles: ["compliance"] },
  quarantine: { to: "Quarantine a bad input", roles: ["operator", "compliance"] },
  "audit.export": { to: "Export the audit log", roles: ["reviewer", "compliance"] },
  "connections.manage": { to: "Set the keys of feeds and brokers", roles: ["admin"] },
  "notices.manage": { to: "Set up notices", roles: ["admin"] },
  erase: { to: "Erase a person", roles: ["compliance", "admin"] },
  "legal-hold": { to: "Place and lift legal holds", roles: ["compliance"] },
  "people.manage": { to: "Manage people", roles: ["admin"] },
  "people.approve": { to: "Countersign a role or a password reset", roles: ["operator", "compliance", "admin"] },
} as const satisfies Record<string, { to: string; roles: readonly Role[] }>;

export type Permission = keyof typeof PERMISSIONS;

/** What a page, route or procedure asks of its caller. */
export type Access = Permission | "public";

export function can(person: { roles: readonly Role[] }, permission: Permission): boolean {
  return PERMISSIONS[permission].roles.some((role) => person.roles.includes(role));
}

/** Whether these roles let their holder be the second person, which is why granting them takes one. */
export function approves(roles: readonly Role[]): boolean {
  return can({ roles }, "people.approve");
}

export function refusal(permission: Permission): string {
  const { to, roles } = PERMISSIONS[permission];
  return `To ${to.toLowerCase()} you need the ${new Intl.ListFormat("en-US", { type: "disjunction" }).format(roles)} role.`;
}

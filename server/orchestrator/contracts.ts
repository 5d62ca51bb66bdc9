import type { Contracts } from "@/server/workspace/space";

/**
 * What may enter and leave each space, by domain. Nothing gets from a proposer to the broker but through risk:
 * `intent` enters only there, and of the spaces that propose, none may send out `saga` or `order`.
 */
export const CONTRACTS: Contracts = {
  market: { ceiling: 3, ingress: [], egress: ["market", "clock"] },
  research: {
    ceiling: 3,
    ingress: ["market", "pattern"],
    egress: ["research", "outside", "request", "pattern", "usage"],
  },
  intelligence: {
    ceiling: 3,
    ingress: ["research", "outside", "consensus", "pattern", "clock"],
    egress: ["intelligence", "outside", "consensus", "pattern", "usage", "variant"],
  },
  portfolio: {
    ceiling: 2,
    ingress: ["intelligence", "outside", "consensus", "recommendation", "gate", "clock", "order", "pattern"],
    egress: ["consensus", "intent", "portfolio", "request", "pattern", "usage"],
  },
  execution: {
    ceiling: 2,
    ingress: ["saga", "order", "request", "clock", "mesh"],
    egress: ["saga", "order", "request", "gate"],
  },
  risk: {
    ceiling: 3,
    ingress: [
      "market",
      "clock",
      "consensus",
      "intent",
      "portfolio",
      "request",
      "saga",
      "gate",
      "pattern",
      "usage",
      "variant",
      "order",
    ],
    egress: ["consensus", "recommendation", "gate", "saga", "order", "request", "mesh", "pattern"],
  },
};

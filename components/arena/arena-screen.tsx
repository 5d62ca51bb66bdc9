"use client";

import { useQuery } from "@tanstack/react-query";
import { Swords } from "lucide-react";
import Link from "next/link";
import { useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { SimulatedBadge } from "@/components/desks/simulated-badge";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, Loaded } from "@/components/ui/states";
import { ARENA_ADDRESS } from "./address";
import { Leaderboard } from "./leaderboard";
import { Runs } from "./runs";
import { SwarmCard } from "./swarm-card";

export function ArenaScreen(): ReactNode {
  const [{ desk: asked }, setAddress] = useQueryStates(ARENA_ADDRESS);
  const desks = useQuery(useTRPC().arena.desks.queryOptions(undefined, { meta: { live: true } }));
  const desk = desks.data?.find(({ name }) => name === asked) ?? desks.data?.[0];
  const isSwarm = desk?.template === "swarm";
  return (
    <>
      <PageHeader
        title="Arena"
        description={
          isSwarm
            ? "How the swarm voted, and what became of its signals."
            : "Who was selected and why, how they voted, and whose trades paid."
        }
      >
        {desk && <SimulatedBadge desk={desk.name} />}
        {desk && (
          <Select
            aria-label="Desk"
            value={desk.name}
            onChange={({ target }) => setAddress({ desk: target.value, run: null, before: null })}
          >
            {desks.data?.map(({ name, template }) => (
              <option key={name} value={name}>
                {name} ({template})
              </option>
            ))}
          </Select>
        )}
      </PageHeader>
      <Loaded query={desks}>
        {() =>
          !desk ? (
            <EmptyState
              icon={Swords}
              title="There is no arena or swarm yet"
              description="Create a desk or a backtest of either kind."
            >
              <Button asChild>
                <Link href="/desks">Go to Desks</Link>
              </Button>
            </EmptyState>
          ) : isSwarm ? (
            <SwarmCard desk={desk.name} />
          ) : (
            <>
              <Runs key={desk.name} desk={desk.name} />
              <Leaderboard desk={desk.name} />
            </>
          )
        }
      </Loaded>
    </>
  );
}

"use client";

import "./motion.css";
import { Layers, Workflow } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { DeskPicker } from "@/components/desks/desk-picker";
import { Button } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { Segments } from "@/components/ui/segments";
import { DIRECTIONS, useReading } from "./address";

export function StackHeader(): ReactNode {
  const { direction, turn, hrefOf } = useReading();
  return (
    <PageHeader
      title="Architecture"
      description="How does a price become a trade that you can defend? In seven layers."
    >
      <Segments label="Reading order" options={DIRECTIONS} value={direction} onChange={turn} />
      <Button asChild>
        <Link href={hrefOf("map")}>
          <Workflow />
          Live map
        </Link>
      </Button>
      <DeskPicker />
    </PageHeader>
  );
}

export function MapHeader(): ReactNode {
  const { hrefOf } = useReading();
  return (
    <PageHeader
      title="Live map"
      description="Who hears from whom? Drawn from this desk's agents and their subscriptions."
    >
      <Button asChild>
        <Link href={hrefOf()}>
          <Layers />
          The seven layers
        </Link>
      </Button>
      <DeskPicker />
    </PageHeader>
  );
}

import { GraduationCap } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card, CardHeader } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { formatLabel, formatNumber, formatShare } from "@/components/ui/format";
import { EmptyState } from "@/components/ui/states";
import type { LessonView } from "@/server/orchestrator/views/lessons";

const TOPICS: Record<string, { title: string; meaning: string; subject: string; format(value: number): string }> = {
  size: {
    title: "How much to buy",
    meaning: "A buy's share of the largest order. A trade closed at a gain raises it, and a loss lowers it.",
    subject: "Sector",
    format: formatShare,
  },
  caution: {
    title: "How sure to be",
    meaning: "Points of stance wanted on top of the usual. Each buy adds one, and a gain takes five off.",
    subject: "Instrument",
    format: (share) => `${formatNumber(share * 100, { digits: 0, signed: true })} pt`,
  },
};

function Topic({ topic, lessons }: { topic: string; lessons: LessonView[] }): ReactNode {
  const {
    title = formatLabel(topic),
    meaning,
    subject: heading = "Subject",
    format = formatNumber,
  } = TOPICS[topic] ?? {};
  return (
    <Card>
      <CardHeader title={title} description={meaning} />
      <DataTable
        label={title}
        rows={lessons}
        keyOf={({ scope, owner, subject }) => `${scope} ${owner} ${subject}`}
        columns={[
          { label: heading, className: "font-medium", cell: ({ subject }) => subject },
          {
            label: "Kept in",
            layout: "max-sm:hidden",
            className: "text-muted",
            cell: ({ owner, scope }) => `${formatLabel(owner)} ${scope === "agent" ? "agent" : "playbook"}`,
          },
          { label: "At first", numeric: true, className: "text-muted", cell: ({ initial }) => format(initial) },
          {
            label: "Learned",
            numeric: true,
            className: "font-medium",
            cell: ({ learned, override }) => (
              <>
                {override !== null && (
                  <Badge tone="info" className="mr-2">
                    Policy sets {format(override)}
                  </Badge>
                )}
                {format(learned)}
              </>
            ),
          },
        ]}
      />
    </Card>
  );
}

export function Lessons({ lessons }: { lessons: LessonView[] }): ReactNode {
  if (lessons.length === 0)
    return (
      <Card>
        <EmptyState
          icon={GraduationCap}
          title="Nothing learned yet"
          description="Lessons come from trades, and change later proposals."
        />
      </Card>
    );
  return (
    <div className="grid grid-cols-1 items-start gap-5 lg:grid-cols-2">
      {[...new Set(lessons.map(({ topic }) => topic))].map((topic) => (
        <Topic key={topic} topic={topic} lessons={lessons.filter((lesson) => lesson.topic === topic)} />
      ))}
    </div>
  );
}

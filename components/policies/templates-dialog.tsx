import { useQuery } from "@tanstack/react-query";
import { LayoutTemplate } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { formatLabel } from "@/components/ui/format";
import { Loaded } from "@/components/ui/states";
import { freeName } from "@/server/governance/policy/bundle";
import { explainRule } from "@/server/governance/policy/explain";
import type { PolicyFile } from "@/server/governance/policy/policy";
import { check } from "./checked-file";
import { useWorkbench } from "./workbench";

const BLANK: PolicyFile = {
  name: "house-rules",
  source: "# For every desk, unless a scope narrows it: scope: { desk: council }\nrules:\n",
};

export function TemplatesDialog(): ReactNode {
  const { files, write, go } = useWorkbench();
  const [open, setOpen] = useState(false);
  const templates = useQuery(useTRPC().policies.templates.queryOptions(undefined, { enabled: open }));

  function add({ name: wanted, source }: PolicyFile): void {
    const file = freeName(
      wanted,
      files.map(({ name }) => name),
    );
    write({ [file]: source });
    go({ file });
    setOpen(false);
  }

  return (
    <Dialog
      open={open}
      onOpenChange={setOpen}
      title="Start from a template"
      description="Each comes with its examples. Add one, then make its figures yours."
      trigger={
        <Button>
          <LayoutTemplate /> Templates
        </Button>
      }
      className="max-w-xl"
    >
      <Loaded query={templates}>
        {(shipped) => (
          <ul className="divide-y border-t">
            {[...shipped, BLANK].map((template) => (
              <li key={template.name} className="flex items-center gap-4 py-2.5">
                <div className="min-w-0 flex-1">
                  <p className="font-medium">{formatLabel(template.name)}</p>
                  <p className="text-muted">
                    {check(template).policy?.rules.map(explainRule).join(" ") || "An empty file, to write in YAML."}
                  </p>
                </div>
                <Button size="sm" aria-label={`Add ${template.name}`} onClick={() => add(template)}>
                  Add
                </Button>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Dialog>
  );
}

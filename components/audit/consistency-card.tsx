"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { Field, Textarea } from "@/components/ui/field";
import { Form, textOf } from "@/components/ui/form";
import { formatNumber } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";

export function ConsistencyCard({ log }: { log: string }): ReactNode {
  const check = useMutation(useTRPC().audit.consistency.mutationOptions());
  const growth = check.data;
  return (
    <Card>
      <CardHeader
        title="Has the log only grown?"
        description="A consistency proof shows that nothing an earlier checkpoint covers has changed."
      />
      <CardBody className="grid gap-3">
        <Form
          error={check.error}
          onSubmit={(values) => check.mutate({ log, checkpoint: textOf(values, "checkpoint") })}
        >
          <Field label="An earlier checkpoint">
            <Textarea
              name="checkpoint"
              required
              rows={4}
              spellCheck={false}
              className="font-mono text-xs"
              placeholder="Paste all five lines"
            />
          </Field>
          <Button type="submit" pending={check.isPending} className="justify-self-start">
            Prove consistency
          </Button>
        </Form>
        {growth?.holds === false && (
          <Notice tone="negative">
            The log does not extend that checkpoint of {formatNumber(growth.older.size)} entries.
          </Notice>
        )}
        {growth?.holds && (
          <>
            <Notice tone="positive">
              The log of {formatNumber(growth.newer.size)} entries begins with the very{" "}
              {formatNumber(growth.older.size)} that were signed then.
            </Notice>
            {growth.proof.length > 0 && <CodeBlock label="Consistency proof">{growth.proof.join("\n")}</CodeBlock>}
            <CodeBlock label="The checkpoint that it leads to">{growth.newer.note}</CodeBlock>
          </>
        )}
      </CardBody>
    </Card>
  );
}

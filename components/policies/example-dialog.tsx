import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field, Input, optionsOf, Select } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { formatLabel } from "@/components/ui/format";
import { VERDICTS } from "@/server/governance/check";
import { withExample, without } from "@/server/governance/policy/edit";
import { factsIn } from "@/server/governance/policy/expression";
import { FACTS } from "@/server/governance/policy/facts";
import type { Policy, PolicyFile, PolicyTest } from "@/server/governance/policy/policy";
import type { CheckedFile } from "./checked-file";
import { EditDialog } from "./edit-dialog";
import { FactInput, factFrom, factToType } from "./fact-input";
import { capitalised, labelWithUnit } from "./wording";

/** What the file's last rule limits, which is most likely what a new example is about. */
function likelyFact({ rules }: Policy): string {
  const read = rules.slice(-1).flatMap(({ condition }) => factsIn(condition));
  return read.find(({ path }) => path !== "order.side" && path !== "portfolio.nav")?.path ?? "order.notional";
}

function FactFields({ initial, stated = {} }: { initial: string[]; stated?: PolicyTest["facts"] }): ReactNode {
  const [paths, setPaths] = useState(initial);
  return (
    <>
      {paths
        .flatMap((path) => FACTS.get(path) ?? [])
        .map((fact) => (
          <div key={fact.path} className="grid grid-cols-[1fr_auto] items-end gap-2">
            <Field label={labelWithUnit(fact.label, fact.unit)}>
              <FactInput fact={fact} name={fact.path} defaultValue={factToType(fact, stated[fact.path] ?? "")} />
            </Field>
            <Button
              variant="ghost"
              size="icon"
              aria-label={`Leave out ${fact.path}`}
              onClick={() => setPaths(paths.filter((path) => path !== fact.path))}
            >
              <X />
            </Button>
          </div>
        ))}
      <Select aria-label="Add a fact" value="" onChange={({ target }) => setPaths([...paths, target.value])}>
        <option value="">Add a fact…</option>
        {[...FACTS.values()]
          .filter(({ path }) => !paths.includes(path))
          .map(({ path, label }) => (
            <option key={path} value={path}>
              {capitalised(label)}
            </option>
          ))}
      </Select>
    </>
  );
}

interface ExampleDialogProps {
  file: PolicyFile;
  policy: Policy;
  /** Left out for a new example. */
  index?: number;
  trigger: ReactNode;
}

export function ExampleDialog({ file: { name, source }, policy, index, trigger }: ExampleDialogProps): ReactNode {
  const example = index === undefined ? undefined : policy.tests[index];

  function apply(values: FormData): PolicyFile {
    const given = [...FACTS.values()].filter(({ path }) => values.has(path));
    const facts = Object.fromEntries(
      given.map((fact) => [fact.path, String(factFrom(fact, textOf(values, fact.path)))]),
    );
    const expect = textOf(values, "expect");
    const rule = expect === example?.expect ? example.rule : undefined;
    return {
      name,
      source: withExample(source, { name: textOf(values, "title").trim() || "An example", facts, expect, rule }, index),
    };
  }

  function reading({ results }: CheckedFile): ReactNode {
    const failure = results.at(index ?? -1)?.message;
    return (
      <span className={failure ? "text-negative" : "text-positive"}>
        {failure ?? "The rules agree with this example."}
      </span>
    );
  }

  return (
    <EditDialog
      title={example ? "Edit the example" : "Add an example"}
      description="State the facts that matter. The rest describe a $1,000 buy on a quiet $100,000 account."
      action={example ? "Apply" : "Add the example"}
      remove={index === undefined ? undefined : () => ({ name, source: without(source, [["tests", index]]) })}
      trigger={trigger}
      apply={apply}
      reading={reading}
    >
      <Field label="What it shows">
        <Input name="title" required autoComplete="off" defaultValue={example?.name} />
      </Field>
      <FactFields initial={example ? Object.keys(example.facts) : [likelyFact(policy)]} stated={example?.facts} />
      <Field label="Expected verdict">
        <Select name="expect" defaultValue={example?.expect}>
          {optionsOf(VERDICTS, formatLabel)}
        </Select>
      </Field>
    </EditDialog>
  );
}

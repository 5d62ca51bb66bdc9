import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Checkbox, Field, Input, Select, Textarea } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { freeName } from "@/server/governance/policy/bundle";
import { COMMON_RULES } from "@/server/governance/policy/common-rules";
import { ruleFile } from "@/server/governance/policy/edit";
import { explainRule } from "@/server/governance/policy/explain";
import type { PolicyFile } from "@/server/governance/policy/policy";
import { required } from "@/server/platform/errors";
import type { CheckedFile } from "./checked-file";
import { EditDialog } from "./edit-dialog";
import { EffectFields, effectFrom, ScopeField, scopeFrom } from "./rule-fields";
import { useWorkbench } from "./workbench";

const GROUPS = [...new Set(COMMON_RULES.map(({ group }) => group))];

const HINTS = {
  figure: undefined,
  symbols: "Separate them with commas, spaces or new lines.",
  time: "A desk on daily prices decides after 16:00.",
};

function Questions(): ReactNode {
  const [kind, setKind] = useState(COMMON_RULES[0]?.id);
  return (
    <>
      <Field label="Watch for">
        <Select name="kind" value={kind} onChange={({ target }) => setKind(target.value)}>
          {GROUPS.map((label) => (
            <optgroup key={label} label={label}>
              {COMMON_RULES.filter(({ group }) => group === label).map(({ id, title }) => (
                <option key={id} value={id}>
                  {title}
                </option>
              ))}
            </optgroup>
          ))}
        </Select>
      </Field>
      <div key={kind} className="grid auto-cols-fr grid-flow-col gap-4">
        {COMMON_RULES.find(({ id }) => id === kind)?.questions.map(({ label, type, initial }, index) => (
          <Field key={label} label={label} hint={index === 0 && HINTS[type]}>
            {type === "symbols" ? (
              <Textarea name="answer" required />
            ) : (
              <Input
                name="answer"
                required
                type={type === "time" ? "time" : "text"}
                autoComplete="off"
                defaultValue={initial}
              />
            )}
          </Field>
        ))}
      </div>
    </>
  );
}

function reading({ policy }: CheckedFile): ReactNode {
  return (
    <>
      <p className="font-medium">{policy?.rules.map(explainRule)}</p>
      {Boolean(policy?.tests.length) && (
        <p className="mt-1 text-muted text-xs">Examples: {policy?.tests.map(({ name }) => name).join("; ")}.</p>
      )}
    </>
  );
}

export function AddRuleDialog(): ReactNode {
  const { files, policies } = useWorkbench();

  function apply(values: FormData): PolicyFile {
    const kind = required(
      COMMON_RULES.find(({ id }) => id === textOf(values, "kind")),
      "kind of rule",
    );
    const { when, message, lists, passes, fails } = kind.write(values.getAll("answer").map(String));
    const id = freeName(kind.id, [
      ...files.map(({ name }) => name),
      ...policies.flatMap(({ rules }) => rules.map((rule) => rule.id)),
    ]);
    const effect = effectFrom(values);
    const examples = values.has("examples")
      ? [
          { ...passes, expect: "allow" },
          { ...fails, expect: effect.effect ?? "" },
        ]
      : [];
    return {
      name: id,
      source: ruleFile({ scope: scopeFrom(values), lists, examples, rule: { id, ...effect, when, message } }),
    };
  }

  return (
    <EditDialog
      title="Add a rule"
      description="It goes into a draft. You see what it would have done before anybody publishes it."
      trigger={
        <Button variant="primary">
          <Plus /> Add a rule
        </Button>
      }
      action="Add to the draft"
      apply={apply}
      reading={reading}
    >
      <Questions />
      <ScopeField />
      <EffectFields />
      <Checkbox
        name="examples"
        defaultChecked
        label="Add an example on each side of the line"
        hint="Examples describe a $100,000 account, and run on every edit."
      />
    </EditDialog>
  );
}

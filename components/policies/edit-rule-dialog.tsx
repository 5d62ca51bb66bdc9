import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { formatCount } from "@/components/ui/format";
import { withLimits, withoutRule, withValues } from "@/server/governance/policy/edit";
import { explainRule } from "@/server/governance/policy/explain";
import type { Policy, PolicyFile, Rule } from "@/server/governance/policy/policy";
import { figureFrom, figureToType } from "@/server/governance/policy/typed-figure";
import { type CheckedFile, failuresIn } from "./checked-file";
import { EditDialog } from "./edit-dialog";
import { EffectFields, effectFrom } from "./rule-fields";
import { labelWithUnit } from "./wording";

interface EditRuleProps {
  file: PolicyFile;
  policy: Policy;
  rule: Rule;
  index: number;
}

export function EditRuleDialog({ file: { name, source }, policy, rule, index }: EditRuleProps): ReactNode {
  function apply(values: FormData): PolicyFile {
    const limits = values.getAll("limit").map((typed, place) => figureFrom(String(typed), rule.bounds[place]?.unit));
    const edits = {
      ...effectFrom(values),
      when: withLimits(rule, limits),
      message: textOf(values, "message").trim() || undefined,
    };
    return { name, source: withValues(source, ["rules", index], edits) };
  }

  function reading(edited: CheckedFile): ReactNode {
    const [now, failures] = [edited.policy?.rules[index], failuresIn([edited])];
    return (
      <>
        <p className="font-medium">{now && explainRule(now)}</p>
        {failures > 0 && (
          <p className="mt-1 text-warning text-xs">
            {formatCount(failures, "example")} will fail. Bring them in line before you publish.
          </p>
        )}
      </>
    );
  }

  return (
    <EditDialog
      title={`Edit ${rule.id}`}
      description="The YAML keeps its comments. Change the shape of the condition there."
      trigger={
        <Button variant="ghost" size="icon" aria-label={`Edit ${rule.id}`}>
          <Pencil />
        </Button>
      }
      remove={() => ({ name, source: withoutRule(source, policy, index) })}
      apply={apply}
      reading={reading}
    >
      {rule.bounds.map(({ at, label, limit, unit }) => (
        <Field key={at.from} label={labelWithUnit(`Limit on ${label}`, unit)}>
          <Input name="limit" required autoComplete="off" defaultValue={figureToType(limit, unit)} />
        </Field>
      ))}
      <EffectFields rule={rule} />
      <Field label="Message" hint="Shown with the verdict. If it names a limit, change it too.">
        <Input name="message" defaultValue={rule.message} />
      </Field>
    </EditDialog>
  );
}

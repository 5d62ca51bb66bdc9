import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Form } from "@/components/ui/form";
import type { PolicyFile } from "@/server/governance/policy/policy";
import { CountersignError, messageOf } from "@/server/platform/errors";
import { type CheckedFile, check } from "./checked-file";
import { useWorkbench } from "./workbench";

interface EditDialogProps {
  title: string;
  description: string;
  trigger: ReactNode;
  action?: string;
  /** The file as the form's answers would leave it. Throws for an answer that cannot be read. */
  apply(values: FormData): PolicyFile;
  /** Shown below the fields as they change. */
  reading?(file: CheckedFile): ReactNode;
  /** The file without the thing being edited. */
  remove?(): PolicyFile;
  children: ReactNode;
}

function valid(file: PolicyFile): CheckedFile {
  const checked = check(file);
  const error = checked.problems.find(({ severity }) => severity === "error");
  if (error) throw new CountersignError("invalid", error.message);
  return checked;
}

function EditForm({
  action = "Apply",
  apply,
  reading,
  remove,
  children,
  onDone,
}: EditDialogProps & { onDone(): void }): ReactNode {
  const { write, go } = useWorkbench();
  const [error, setError] = useState<{ message: string }>();
  const [outcome, setOutcome] = useState<CheckedFile | null>();

  function commit(edited: () => PolicyFile): void {
    try {
      const { name, source } = valid(edited());
      write({ [name]: source });
      go({ file: name });
      onDone();
    } catch (cause) {
      setError({ message: messageOf(cause) });
    }
  }

  function read(inside: HTMLElement): void {
    try {
      setOutcome(valid(apply(new FormData(inside.closest("form") ?? undefined))));
    } catch {
      // An answer that is half typed is no mistake yet. Submitting says what is wrong.
      setOutcome(null);
    }
  }

  return (
    <Form error={error} onSubmit={(values) => commit(() => apply(values))}>
      <div
        className="grid gap-4"
        ref={(fields) => void (fields && reading && outcome === undefined && read(fields))}
        // A choice can swap the fields below it, so they are read once that is drawn.
        onChange={({ currentTarget }) => reading && setTimeout(read, 0, currentTarget)}
      >
        {children}
      </div>
      {reading && (
        <output className="block min-h-10 break-words rounded-md bg-subtle px-3 py-2.5">
          {outcome ? reading(outcome) : <span className="text-muted">Complete the fields to see how it reads.</span>}
        </output>
      )}
      <div className="flex items-end justify-between gap-2">
        <span>
          {remove && (
            <Button variant="ghost" className="text-negative" onClick={() => commit(remove)}>
              Remove
            </Button>
          )}
        </span>
        <DialogActions>
          <Button type="submit" variant="primary">
            {action}
          </Button>
        </DialogActions>
      </div>
    </Form>
  );
}

/** A form that edits a file's YAML, and takes no answer that would make it invalid. */
export function EditDialog(props: EditDialogProps): ReactNode {
  const [open, setOpen] = useState(false);
  const { title, description, trigger } = props;
  return (
    <Dialog
      title={title}
      description={description}
      trigger={trigger}
      open={open}
      onOpenChange={setOpen}
      className="max-w-lg"
    >
      <EditForm {...props} onDone={() => setOpen(false)} />
    </Dialog>
  );
}

import CodeMirror, { EditorView } from "@uiw/react-codemirror";
import { useQueryState } from "nuqs";
import { type ReactNode, useEffect, useState } from "react";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { optionsOf, Select } from "@/components/ui/field";
import { locate, type Problem } from "@/server/governance/policy/problem";
import { POLICY_EDITING } from "./policy-language";
import { useWorkbench } from "./workbench";

const SETUP = { foldGutter: false, drawSelection: false, syntaxHighlighting: false, highlightSelectionMatches: false };

export function YamlPanel(): ReactNode {
  const { files, checked, selected, canEdit, write, go } = useWorkbench();
  const [view, setView] = useState<EditorView>();
  const [rule] = useQueryState("rule");
  const { problems = [], source = "" } = checked.find(({ name }) => name === selected) ?? {};

  function show({ from, to }: Problem): void {
    view?.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    view?.focus();
  }

  useEffect(() => {
    const from = view?.state.doc.toString().indexOf(`id: ${rule}\n`) ?? -1;
    if (!view || from < 0) return;
    view.dispatch({
      selection: { anchor: from },
      effects: EditorView.scrollIntoView(from, { y: "start", yMargin: 8 }),
    });
  }, [view, rule]);

  return (
    <Card aria-label="YAML" className="flex h-full flex-col overflow-hidden">
      <header className="flex items-center justify-between gap-3 border-b px-3 py-2">
        <Select
          aria-label="File"
          className="font-mono text-xs"
          value={selected}
          onChange={({ target }) => go({ file: target.value })}
        >
          {optionsOf(
            files.map(({ name }) => name),
            (name) => `${name}.yaml`,
          )}
        </Select>
        <p className="text-faint text-xs max-sm:hidden">{canEdit ? "Ctrl+Space lists the facts" : "Read only"}</p>
      </header>
      <ul
        aria-label="Problems"
        aria-live="polite"
        className="grid h-12 shrink-0 items-center overflow-y-auto border-b text-xs"
      >
        {problems.length === 0 && <li className="px-3 py-2 text-faint">No problems.</li>}
        {problems.map((problem) => (
          <li key={`${problem.from} ${problem.message}`}>
            <button
              type="button"
              className={cn(
                "w-full break-words px-3 py-1.5 text-left hover:bg-subtle",
                problem.severity === "error" ? "text-negative" : "text-warning",
              )}
              onClick={() => show(problem)}
            >
              {locate(problem, source, `${selected}.yaml`)}
            </button>
          </li>
        ))}
      </ul>
      <CodeMirror
        key={selected}
        onCreateEditor={setView}
        className="min-h-0 flex-1"
        theme="none"
        value={files.find(({ name }) => name === selected)?.source}
        readOnly={!canEdit}
        indentWithTab={false}
        basicSetup={SETUP}
        extensions={POLICY_EDITING}
        onChange={(text) => write({ [selected]: text })}
      />
    </Card>
  );
}

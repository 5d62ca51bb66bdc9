"use client";

import { keepPreviousData, skipToken, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { parseAsInteger, parseAsString, useQueryStates } from "nuqs";
import { createContext, type ReactNode, use, useDeferredValue } from "react";
import { toast } from "sonner";
import { useCan, usePerson } from "@/components/shell/person";
import { type Outputs, useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { EmptyState, ErrorState, LoadingState } from "@/components/ui/states";
import { inOrder } from "@/server/governance/policy/bundle";
import type { Policy, PolicyFile } from "@/server/governance/policy/policy";
import { required } from "@/server/platform/errors";
import { type CheckedFile, check, policiesOf } from "./checked-file";
import { useEdits } from "./use-edits";

export type Draft = Outputs["policies"]["draft"];

const PLACE = { draft: parseAsInteger, file: parseAsString, rule: parseAsString, tab: parseAsString };

interface Workbench {
  standing: Outputs["policies"]["standing"];
  published: PolicyFile[];
  draft?: Draft;
  /** What is on screen: the published files or the draft's, with any unsaved edits. */
  files: PolicyFile[];
  /** These two may trail a keystroke behind. */
  checked: CheckedFile[];
  policies: Policy[];
  isEdited: boolean;
  isSaving: boolean;
  canEdit: boolean;
  /** The file whose YAML is shown. */
  selected: string;
  go(place: { draft?: number | null; file?: string | null; rule?: string; tab?: string | null }): void;
  /** Adds or replaces files, and removes those given as null. */
  write(sources: Record<string, string | null>): void;
  revert(): void;
  save(tab?: string): void;
}

const WorkbenchContext = createContext<Workbench | null>(null);

export function useWorkbench(): Workbench {
  return required(use(WorkbenchContext), "workbench");
}

export function isOpen({ state }: Draft): boolean {
  return state !== "published" && state !== "discarded";
}

const NO_FILES: PolicyFile[] = [];

/** Holds the one set of files that every tab reads and edits. */
export function WorkbenchProvider({ children }: { children: ReactNode }): ReactNode {
  const [{ policies: api }, cache] = [useTRPC(), useQueryClient()];
  const [place, go] = useQueryStates(PLACE);
  const standing = useQuery(api.standing.queryOptions(undefined, { meta: { live: true } }));
  const number = standing.data?.version;
  const version = useQuery(
    api.version.queryOptions(number ? { number } : skipToken, { placeholderData: keepPreviousData }),
  );
  const opened = useQuery(
    api.draft.queryOptions(place.draft ? { id: place.draft } : skipToken, { meta: { live: true } }),
  );
  const [edits, keep] = useEdits(`policy edits ${usePerson().id} ${place.draft}`);
  const [start, overwrite] = [useMutation(api.start.mutationOptions()), useMutation(api.save.mutationOptions())];
  const mayEdit = useCan("policy.edit");

  const draft = opened.data;
  const saved = (draft ?? version.data)?.files ?? NO_FILES;
  const files = edits?.files ?? saved;
  const settled = useDeferredValue(files);

  const failure = [standing, version].find(({ error, data }) => error && !data);
  if (failure?.error) return <ErrorState message={failure.error.message} onRetry={() => failure.refetch()} />;
  if (opened.error && !draft) {
    return (
      <EmptyState title="This draft cannot be opened" description={opened.error.message}>
        <Button onClick={() => go({ draft: null })}>See the rules in force</Button>
      </EmptyState>
    );
  }
  if (!standing.data || !version.data || (place.draft && !draft)) return <LoadingState />;
  const base = draft?.base ?? version.data.number;

  function write(sources: Record<string, string | null>): void {
    const written = Object.entries(sources).flatMap(([name, source]) => (source === null ? [] : [{ name, source }]));
    const next = inOrder([...files.filter(({ name }) => !Object.hasOwn(sources, name)), ...written]);
    const isAsSaved =
      next.length === saved.length &&
      next.every(({ name, source }, index) => saved[index]?.name === name && saved[index].source === source);
    keep(isAsSaved ? null : { base, hash: draft?.hash, ...edits, files: next });
  }

  function save(tab?: string, asNew = !draft): void {
    const onSuccess = (stored: Draft): void => {
      cache.setQueryData(api.draft.queryKey({ id: stored.id }), stored);
      keep(null);
      go({ draft: stored.id, ...(tab && { tab }) });
    };
    const onError = ({ message, data }: NonNullable<typeof start.error>): void => {
      const action = data?.code === "CONFLICT" && { label: "Save as a new draft", onClick: () => save(tab, true) };
      toast.error("Not saved", { description: message, action: action || undefined, duration: 10_000 });
    };
    if (asNew || !draft) start.mutate({ base: edits?.base ?? base, files }, { onSuccess, onError });
    else overwrite.mutate({ draft: draft.id, hash: edits?.hash ?? draft.hash, files }, { onSuccess, onError });
  }

  const isSaving = start.isPending || overwrite.isPending;
  const workbench: Workbench = {
    draft,
    files,
    write,
    go,
    save,
    isSaving,
    standing: standing.data,
    published: version.data.files,
    checked: settled.map(check),
    policies: policiesOf(settled),
    isEdited: edits !== null,
    canEdit: mayEdit && !isSaving && (!draft || isOpen(draft)),
    selected: (files.find(({ name }) => name === place.file) ?? files[0])?.name ?? "",
    revert: () => keep(null),
  };
  return <WorkbenchContext value={workbench}>{children}</WorkbenchContext>;
}

"use client";

import { Radio } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTRPCClient } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, optionsOf, optionsOfTable, Select } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { DESK_BOUNDS } from "@/server/orchestrator/manage/bounds";
import {
  ACCOUNTS,
  type AccountKind,
  brokerTitle,
  QUOTE_FEEDS,
  type QuoteFeed,
} from "@/server/trading/connectors/services";
import { CreateDeskForm } from "./create-desk-form";
import { accountOf, CashAndSeedFields } from "./desk-fields";

const STARTS: Record<AccountKind, string> = {
  paper: "Orders fill on paper at live prices, and nothing goes to a broker.",
  sandbox:
    "It starts in dry run, and sends nothing until two people loosen its mode. The account must hold the desk's cash.",
  real: "This desk can lose real money. It starts in dry run, and sends nothing until two people loosen its mode. The connectors were tested against mocks only, so try the sandbox first.",
};

function NewLiveDeskForm(): ReactNode {
  const [quotes, setQuotes] = useState<QuoteFeed>("alpaca-polled");
  const [account, setAccount] = useState<AccountKind>("sandbox");
  const { manageDesks } = useTRPCClient();
  const example = QUOTE_FEEDS[quotes].venue === "alpaca" ? "AAPL, MSFT, BRK.B" : "BTC/USDT, ETH/USDT";

  function create(values: FormData): Promise<{ desk: string }> {
    const [name, symbols] = [textOf(values, "name"), textOf(values, "symbols")];
    return manageDesks.createLive.mutate({ ...accountOf(values), name, symbols, quotes, account, mode: "direct" });
  }
  return (
    <CreateDeskForm create={create}>
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
        <Field label="Prices">
          <Select value={quotes} onChange={({ target }) => setQuotes(target.value as QuoteFeed)}>
            {optionsOfTable(QUOTE_FEEDS, ({ title }) => title)}
          </Select>
        </Field>
        <Field label="Broker">
          <Select value={account} onChange={({ target }) => setAccount(target.value as AccountKind)}>
            {optionsOf(ACCOUNTS, (value) => brokerTitle({ quotes, account: value }))}
          </Select>
        </Field>
        <div className="sm:col-span-2">
          <Field label="Symbols" hint={`Up to ${DESK_BOUNDS.paperSymbols.max}, such as ${example}`}>
            <Input name="symbols" autoComplete="off" required />
          </Field>
        </div>
        <CashAndSeedFields />
      </div>
      <Notice tone={account === "real" ? "warning" : "info"}>{STARTS[account]}</Notice>
    </CreateDeskForm>
  );
}

export function NewLiveDeskDialog(): ReactNode {
  return (
    <Dialog
      title="New live desk"
      description="It runs on the wall clock, and decides each trading day as prices come in."
      className="max-w-lg"
      trigger={
        <Button>
          <Radio /> New live desk
        </Button>
      }
    >
      <NewLiveDeskForm />
    </Dialog>
  );
}

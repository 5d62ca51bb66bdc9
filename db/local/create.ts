import { appendFile } from "node:fs/promises";
import { join } from "node:path";
import { handOver } from "./account";
import { buildOnce } from "./build-once";
import { type Layout, SUPERUSER } from "./layout";
import { failure, runProgram } from "./run-program";

/** For bulk appends with fsync on. Written once, so that the owner of the cluster can change it. */
const TUNING = `
shared_buffers = 256MB
# A day's batch fits in memory until its commit.
wal_buffers = 16MB
# It is written out while it is being made, which leaves its commit little to wait for.
wal_writer_delay = 5ms
wal_writer_flush_after = 0
# A backtest of several years runs between two checkpoints.
max_wal_size = 2GB
checkpoint_timeout = 15min
work_mem = 16MB
random_page_cost = 1.1
# Compiling costs more than it saves on the console's short queries.
jit = off
log_checkpoints = off
# A failed statement's text can hold a whole batch.
log_min_error_statement = panic
`;

export async function createCluster(layout: Layout, binaries: string): Promise<void> {
  await buildOnce(layout.data, async (draft) => {
    const args = ["-E", "UTF8", "--locale=C", "--auth=trust", "-U", SUPERUSER, "--no-instructions"];
    const output = await runProgram(layout, join(binaries, "initdb"), args, handOver(draft, layout.account));
    if (output !== null) throw failure(layout, "create", output);
    await appendFile(join(draft, "postgresql.conf"), TUNING);
  });
}

const BAR_WIDTH = 30;
const REDRAW_MS = 100;

export interface ProgressBar {
  update(done: number, total: number, label: string): void;
  finish(): void;
}

/** On standard error. Where that is no terminal, it prints a line for each tenth instead of redrawing. */
export function progressBar(): ProgressBar {
  const { isTTY } = process.stderr;
  let drawnAt = 0;
  let tenth = -1;
  return {
    update(done, total, label) {
      const share = done / Math.max(1, total);
      if (isTTY ? Date.now() - drawnAt < REDRAW_MS : Math.floor(share * 10) === tenth) return;
      drawnAt = Date.now();
      tenth = Math.floor(share * 10);
      const bar = "█".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
      const line = `${bar} ${String(Math.floor(share * 100)).padStart(3)}%  ${label}`;
      process.stderr.write(isTTY ? `\r\x1b[K${line}` : `${line}\n`);
    },
    finish() {
      if (isTTY) process.stderr.write("\r\x1b[K");
    },
  };
}

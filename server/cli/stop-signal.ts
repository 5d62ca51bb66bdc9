/** Aborts on Ctrl-C, SIGTERM or a closed terminal, which then no longer end the process by themselves. */
export function stopOnSignals(): AbortController {
  const stopping = new AbortController();
  // Not `once`: npm passes on a Ctrl-C that the terminal has already delivered.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stopping.abort());
  return stopping;
}

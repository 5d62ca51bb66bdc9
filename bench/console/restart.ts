import { apiOf, serve, stop } from "./install";
import type { Subjects } from "./subjects";

/** From starting `serve`, with the database stopped too, until a page is served and until the largest desk takes a command. */
export async function timeRestart({ install, cookies }: Subjects): Promise<Record<string, number>> {
  await stop(install);
  const started = performance.now();
  const sinceStart = (): number => Math.round(performance.now() - started);
  await serve(install);
  const [page, command] = await Promise.all([
    fetch(`${install.url}/?desk=council`, { headers: { cookie: cookies.owner } })
      .then((response) => response.text())
      .then(sinceStart),
    apiOf(install, cookies.owner).manageDesks.setClock.mutate({ desk: "council", paused: true }).then(sinceStart),
  ]);
  return { events: install.events, "overview served": page, "command taken": command };
}

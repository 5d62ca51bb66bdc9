import type { Model } from "./model";
import type { ModelSettings } from "./settings";

/** The SDK loads with the first call, so that a desk that runs on rules never pays for it. */
export function connectModel(settings: ModelSettings): Model {
  let calling: Promise<Model["call"]> | undefined;
  return {
    id: `${settings.provider}:${settings.name}`,
    secrets: settings.key ? [settings.key] : [],
    async call(request, signal) {
      calling ??= import("./sdk").then(({ caller }) => caller(settings));
      return (await calling)(request, signal);
    },
  };
}

import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { settled } from "./screens";

const WIDTHS = { light: 1280, dark: 390 } as const;

/** Judges the page as it stands: light at the wide size, then dark at the narrow one, and overflow at both. */
export async function inspect(page: Page, name: string) {
  const viewport = page.viewportSize();
  for (const [colorScheme, width] of Object.entries(WIDTHS) as [keyof typeof WIDTHS, number][]) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await settled(page);
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ["violations"] })
      .analyze();
    const serious = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) =>
        nodes.slice(0, 3).map(({ html, any }) => `${id}: ${html.slice(0, 200)} ${any[0]?.message ?? ""}`),
      );
    expect.soft(serious, `${name}, ${colorScheme}`).toEqual([]);
    expect
      .soft(await page.evaluate(() => document.documentElement.scrollWidth), `${name} at ${width} px`)
      .toBeLessThanOrEqual(width);
  }
  if (viewport) await page.setViewportSize(viewport);
  await page.emulateMedia({ colorScheme: null, reducedMotion: null });
}

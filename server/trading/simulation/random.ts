import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { required } from "@/server/platform/errors";

export interface Random {
  between(low: number, high: number): number;
  chance(probability: number): boolean;
  normal(): number;
  pick<Item>(items: readonly Item[]): Item;
}

export function seededRandom(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  // Neighbouring seeds start out alike until their state is mixed.
  generator.jump();
  const unit = (): number => uniformFloat64(generator);
  return {
    between: (low, high) => low + (high - low) * unit(),
    chance: (probability) => unit() < probability,
    normal: () => Math.sqrt(-2 * Math.log(1 - unit())) * Math.cos(2 * Math.PI * unit()),
    pick: (items) => required(items[Math.floor(unit() * items.length)], "item to pick"),
  };
}

import { chance } from "@/server/platform/chance";

export class Dice {
  private throws = 0;

  constructor(private readonly seed: number) {}

  number() {
    return chance("simulation", this.seed, this.throws++);
  }

  maybe(probability: number) {
    return probability > 0 && this.number() < probability;
  }

  between(least: number, most: number) {
    return least + Math.floor(this.number() * (most - least + 1));
  }

  pick<T>(options: readonly T[]): T {
    return options[this.between(0, options.length - 1)] as T;
  }

  shuffle<T>(items: readonly T[]): T[] {
    return items
      .map((item) => ({ item, place: this.number() }))
      .sort((a, b) => a.place - b.place)
      .map(({ item }) => item);
  }
}

import { describe, expect, test } from "vitest";
import { FullDisk } from "./full-disk";
import { ORPHAN_AFTER_MS, Placer } from "./placer";
import type { Post } from "./roster";

const post = (name: string, more: Partial<Post> = {}): Post => ({
  id: 0,
  name,
  lastSeq: 1,
  isLive: false,
  hasCommands: false,
  writer: null,
  ...more,
});

/** Workers that look in turn. `able` says which of them can run a desk. */
function install(replayed: number, live = 0, able = (_worker: string) => true) {
  const posts = Array.from({ length: replayed + live }, (_, at) => post(`d${at}`, { isLive: at >= replayed }));
  const placers = new Map<string, Placer>();
  const heldBy = (worker: string) => posts.filter(({ writer }) => writer === worker);
  let now = 0;

  /** Lets every worker look a few times, and returns how many desks were taken or let go. */
  function settle(afterMs = 0) {
    now += afterMs;
    let moves = 0;
    const present = [...placers.keys()];
    for (const [me, placer] of [...placers, ...placers, ...placers]) {
      const roster = { me, posts, flags: { present, liveFeeds: present.slice(0, 1), diskFull: [] } };
      const held = heldBy(me).map(({ name }) => name);
      const { take, release } = placer.next(roster, held, () => able(me), now);
      for (const desk of posts)
        desk.writer = take.includes(desk.name) ? me : release.includes(desk.name) ? null : desk.writer;
      moves += take.length + release.length;
    }
    return moves;
  }

  return {
    posts,
    settle,
    loads: () => [...placers.keys()].map((worker) => heldBy(worker).length),
    join(...workers: string[]) {
      for (const worker of workers) placers.set(worker, new Placer());
      return settle();
    },
    kill(worker: string) {
      placers.delete(worker);
      for (const desk of heldBy(worker)) desk.writer = null;
      return settle();
    },
  };
}

describe("workers", () => {
  test("split the desks evenly, and move no more than they must", () => {
    const { join, kill, loads, settle } = install(10);
    join("a", "b", "c");
    expect(loads()).toEqual([4, 3, 3]);
    expect(join("d")).toBe(2 * 2);
    expect(loads().sort()).toEqual([2, 2, 3, 3]);
    expect(kill("d")).toBe(2);
    expect(loads().sort()).toEqual([3, 3, 4]);
    expect(settle(2 * ORPHAN_AFTER_MS)).toBe(0);
  });

  test("keep all live desks together, also when their worker dies", () => {
    const { join, kill, posts } = install(0, 3);
    join("a", "b", "c");
    expect(posts.map(({ writer }) => writer)).toEqual(["a", "a", "a"]);
    kill("a");
    expect(posts.map(({ writer }) => writer)).toEqual(["b", "b", "b"]);
  });

  test("take the share of one that cannot run it, and then keep it", () => {
    const { join, loads, settle } = install(4, 0, (worker) => worker === "a");
    join("a", "b");
    expect(loads()).toEqual([2, 0]);
    settle(ORPHAN_AFTER_MS + 1);
    expect(loads()).toEqual([4, 0]);
    expect(settle(2 * ORPHAN_AFTER_MS)).toBe(0);
  });
});

test("a disk counts as full until the desk that failed has stored more, or is archived, or long after", () => {
  for (const [posts, at] of [
    [[post("d", { lastSeq: 2 })], 1],
    [[], 1],
    [[post("d")], 3_600_000],
  ] as const) {
    const disk = new FullDisk();
    disk.stopped("d", 0);
    expect([disk.persists([post("d")], 0), disk.persists([post("d")], 60_000)]).toEqual([true, true]);
    expect(disk.persists(posts, at)).toBe(false);
  }
});

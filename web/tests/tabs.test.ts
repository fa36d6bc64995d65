/** Two tabs take random turns on three levels. A plain model says what each must show. */

import { afterPresses, sum } from "./plus.ts";
import { Dice } from "./puzzles.ts";
import { expect, type Site, test } from "./site.ts";

const LEVELS = ["1001/0110/0110/1001", "110/100/001", "111/111"];

type Mode = "solve" | "play";

/** Every list of moves that a mode has had, and which of them it stands at. */
class Undo {
  lists: number[][] = [[]];
  at = 0;

  get moves(): number[] {
    return this.lists[this.at] ?? [];
  }

  go(moves: number[]): void {
    if (moves.join() !== this.moves.join()) this.lists = [...this.lists.slice(0, ++this.at), moves];
  }
}

class Level {
  readonly solve = new Undo();
  readonly play = new Undo();
  constructor(readonly start: string) {}

  board(mode: Mode): number[][] {
    const rows = this.start.split("/").map((row) => Array.from(row, Number));
    const times = (place: number) => this[mode].moves.filter((move) => move === place).length;
    return afterPresses(
      rows,
      rows.map((row, down) => row.map((_, across) => times(down * row.length + across))),
    );
  }
}

interface Tab {
  site: Site;
  level: Level;
  mode: Mode;
}

async function expectShown({ site, level, mode }: Tab, story: string[]): Promise<void> {
  const board = level.board(mode).map((row) => row.join(""));
  await expect.poll(() => site.board(), story.join("; ")).toBe(board.join("/"));
  await expect(site.page.locator("body")).toHaveAttribute("data-mode", mode);
  await expect(site.button("Undo"), story.join("; ")).toBeEnabled({ enabled: level[mode].at > 0 });
  if (mode === "play") await expect(site.headline).toContainText(`${level.play.moves.length} move`);
}

const open = ({ site, level, mode }: Tab) => site.open(`?board=${level.start}&mode=${mode}`);

const ACTIONS: Record<string, (tab: Tab, dice: Dice, levels: Level[]) => Promise<void>> = {
  async tap({ site, level, mode }, dice) {
    const place = dice.below(level.board(mode).flat().length);
    if (mode === "solve") await site.choose("Press");
    await site.cells.nth(place).click();
    if (mode === "solve" || sum(level.board(mode)) > 0) level[mode].go([...level[mode].moves, place]);
  },
  async undo({ site, level, mode }) {
    if (level[mode].at === 0) return;
    await site.page.keyboard.press("Control+z");
    level[mode].at--;
  },
  async redo({ site, level, mode }) {
    if (level[mode].at + 1 === level[mode].lists.length) return;
    await site.click("Redo");
    level[mode].at++;
  },
  async restart({ site, level, mode }) {
    if (level[mode].moves.length > 0) await site.click(mode === "play" ? "Restart" : "Back to the start");
    level[mode].go([]);
  },
  async mode(tab) {
    const { site, level, mode } = tab;
    await site.choose(mode === "play" ? "Solve" : "Play");
    if (mode === "play") level.solve.go(sum(level.board(mode)) > 0 ? level.play.moves : []);
    tab.mode = mode === "play" ? "solve" : "play";
  },
  async editAndUndo({ site, mode }) {
    if (mode === "play") return;
    await site.choose("Holes");
    await site.cells.first().click();
    await site.click("Undo");
  },
  reload: ({ site }) => site.reload(),
  plainAddress: ({ site }) => site.open(),
  async link(tab, dice, levels) {
    [tab.level, tab.mode] = [dice.pick(...levels, ...levels.slice(0, 1)), dice.pick("solve", "play", "play")];
    await open(tab);
  },
  async closeAndOpen(tab) {
    const old = tab.site;
    tab.site = await old.newTab();
    await old.page.close();
    await open(tab);
  },
};

test("two tabs lose nothing, whatever is done in them", async ({ site }) => {
  test.slow();
  const [dice, levels, story] = [new Dice(26), LEVELS.map((start) => new Level(start)), [] as string[]];
  const tabs = [site, await site.newTab()].map((own): Tab => ({
    site: own,
    level: dice.pick(...levels),
    mode: "play",
  }));
  for (const tab of tabs) await open(tab);
  let shared = 0;
  for (let turn = 0; turn < 150; turn++) {
    const [tab, name] = [
      dice.pick(...tabs),
      dice.pick("tap", "tap", "tap", "tap", "undo", "link", ...Object.keys(ACTIONS)),
    ];
    story.push(`${tabs.indexOf(tab)} ${name}`);
    await ACTIONS[name]?.(tab, dice, levels);
    await tab.site.settle();
    for (const each of tabs) await expectShown(each, story);
    if (tabs.every(({ level }) => level === tab.level)) shared++;
  }
  // The tabs have been on one level for many turns, and apart for many.
  expect(Math.min(shared, story.length - shared)).toBeGreaterThan(20);

  // A third tab finds every step of every game.
  const third = await site.newTab();
  for (const level of levels) {
    for (const mode of ["play", "solve"] as const) {
      const tab = { site: third, level, mode };
      await open(tab);
      for (let steps = level[mode].at; steps >= 0; steps--) {
        await expectShown(tab, [`${level.start} in ${mode}`]);
        await ACTIONS.undo?.(tab, dice, levels);
      }
    }
  }
});

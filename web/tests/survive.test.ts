/** A puzzle stays the same puzzle, whichever way it leaves the page and comes back. */

import { deflateSync } from "node:zlib";
import * as engine from "../src/engine/engine.ts";
import { Dice, randomPuzzle, startEngine } from "./puzzles.ts";
import { example, expect, type Site, test } from "./site.ts";

/** All that the page shows of the puzzle itself, and so not the marks of an answer, which may be long in coming. */
const shown = ({ page }: Site) =>
  page.evaluate(() => {
    const all = (selector: string) => [...document.querySelectorAll<HTMLInputElement>(selector)];
    return {
      kind: document.querySelector<HTMLElement>("#board")?.dataset.kind,
      labels: all("#board .cell, #buttons button").map(({ ariaLabel }) =>
        ariaLabel?.replace(/, (press|move|marked).*/, ""),
      ),
      rules: document.querySelector("#summary")?.textContent,
      controls: all("#settings :is(input, select)")
        .filter((one) => !one.closest("[hidden]"))
        .map(({ value, checked }) => [value, checked]),
    };
  });

for (const [part, seed] of [
  ["every preset", 2],
  ["rules of their own", 3],
] as const) {
  test(`random puzzles of ${part} are the same after Save and Open, their link, and a reload`, async ({
    site,
  }) => {
    test.slow();
    await startEngine();
    const dice = new Dice(seed);
    const presets =
      part === "every preset"
        ? engine.catalog().presets.map(({ name }) => name)
        : dice.list(36, () => undefined);
    const keys = new Set<string>();
    for (const preset of presets) {
      const { file, puzzle } = engine.write(randomPuzzle(dice, preset));
      for (const key of Object.keys(puzzle)) keys.add(key);
      await site.forget();
      await site.visit("?size=7x2");
      await site.openFile("puzzle.json", file);
      await expect.poll(() => site.query, file).not.toBe("?size=7x2");
      const [first, link] = [await shown(site), site.query];
      expect(await site.saved()).toBe(file);
      if (preset && engine.layout(puzzle).kind !== "grid")
        await expect(site.page.locator("#preset")).toHaveValue(preset);

      await site.page.reload();
      await site.cells.first().waitFor();
      expect([await shown(site), await site.saved()], link).toEqual([first, file]);

      await site.forget();
      await site.visit(link);
      expect([await shown(site), await site.saved()], link).toEqual([first, file]);
    }
    const settings =
      "steps buttons stencil wrap first_state state_names two_way neighbours_only broken costs only stops cell_names button_names name par";
    if (!presets[0]) expect([...keys]).toEqual(expect.arrayContaining(settings.split(" ")));
  });
}

test("Merlin, with its own cell spared, is Merlin after its link and its file", async ({ site }) => {
  await site.open("?board=100/010/000&preset=merlin");
  await site.unfoldRules();
  await site.page.getByLabel("A press spares").check();
  expect(site.query).toBe("?board=100/010/000&preset=merlin&neighbours-only");
  const file = await site.saved();
  await site.open("?size=2x2");
  await site.openFile("puzzle.json", file);
  await expect(site.page.locator("#preset")).toHaveValue("merlin");
  await expect(site.page.getByLabel("A press spares")).toBeChecked();
});

test("a level keeps its name, its par and its solution, until it is edited", async ({ site }) => {
  const level = {
    name: "Level 3",
    par: 1,
    states: 2,
    board: [[1, 1, 0]],
    goal: "off",
    solution: [[1, 0, 0]],
  };
  await site.open();
  await site.openFile("level.json", JSON.stringify(level));
  await expect(site.page.locator("#name")).toHaveText("Level 3");
  expect([site.query, JSON.parse(await site.saved())]).toEqual(["?board=110&name=Level%203&par=1", level]);
  await site.click("Light all");
  expect(site.query).toBe("?lit=1x3");
});

test("buttons named 3, 1, 2 keep their broken mark, and its steps", async ({ site }) => {
  await site.open('?board={"board":[1,0,1],"buttons":[[1],[2],[1,3]],"button_names":["3","1","2"]}');
  await site.unfoldRules();
  await site.click("Mark broken buttons");
  await site.click("2, press once");
  const link = site.query;
  await site.forget();
  await site.open(link);
  await site.choose("Broken");
  await site.click("2, broken");
  await expect(site.headline).toHaveText("1 press, the fewest possible");
});

test("another size or other states, and back, drop no mark", async ({ site }) => {
  const link = "?board=012/201/1_2&states=3&broken=3,3&costs=1,2,3/4,5,6/7,_,9&goal=2%3F2/000/1_%3F";
  await site.open(link);
  await site.type("Rows", "2");
  await site.type("States", "2");
  await site.reload();
  await site.type("States", "3");
  await site.type("Rows", "3");
  expect(site.query).toBe(link);
});

test("a pattern starts as the goal that it replaces", async ({ site }) => {
  await site.open("?board=10/00&goal=on");
  await site.select("Goal", "pattern");
  expect(site.query).toBe("?board=10/00&goal=11/11");
});

test("Open takes a table of steps and a graph", async ({ site }) => {
  await site.open();
  await site.openFile("levers.csv", example("levers.csv"));
  await site.click("Read as: A table of steps");
  await site.paste("1001");
  await expect(site.page.locator("#buttons [data-mark]")).toHaveText(["red", "green", "white"]);
  await site.openFile("islands.txt", example("islands.txt"));
  await expect(site.page.locator("#buttons [data-mark]")).toHaveText(["Mill", "Reef"]);
});

test("Open takes every example, a raw bitmap, and the board in a drawing", async ({ site }) => {
  await site.open();
  for (const name of [
    "compass.toml",
    "counters.toml",
    "cubes.toml",
    "house.json",
    "lock.toml",
    "plates.toml",
    "ring.toml",
  ]) {
    const before = site.query;
    await site.openFile(name, example(name));
    await expect.poll(() => site.query, name).not.toBe(before);
    await expect(site.headline, name).toContainText("the fewest possible");
  }
  await site.open("?size=2x2");
  await site.openFile("board.pbm", Buffer.from("P4 3 2\n\xc0\x80", "latin1"));
  await expect.poll(() => site.query).toBe("?board=110/100");

  const chunk = Buffer.concat([Buffer.from("zTXtFliptile board\0\0"), deflateSync("0 1 1\n0 0 1\n")]);
  const picture = await site.page.screenshot();
  const parts = [
    picture.subarray(0, 33),
    Buffer.from([0, 0, 0, chunk.length - 4]),
    chunk,
    Buffer.alloc(4),
    picture.subarray(33),
  ];
  await site.openFile("answer.png", Buffer.concat(parts));
  await expect.poll(() => site.query).toBe("?board=011/001");
});

test("Open asks which puzzle of a pack, and in which encoding", async ({ site }) => {
  await site.open();
  await site.openFile("pack.txt", "10/00\n11/10\n01/01\n");
  await site.type("Which puzzle", "2");
  await site.click("Use this board");
  expect(site.query).toBe("?board=11/10");

  await site.openFile(
    "map.txt",
    Buffer.from("\xcc\xe8\xf0 \xc4\xee\xec\n\xc4\xee\xec \xd1\xe0\xe4\n", "latin1"),
  );
  await site.select("Encoding", "windows-1251");
  await site.click("Use this board");
  await expect(site.button("Дом, press once")).toBeVisible();
});

import { afterPresses, fewestPresses, sum } from "./plus.ts";
import { expect, test } from "./site.ts";

test("a shared link with holes and 3 states opens solved", async ({ site }) => {
  await site.open("?board=21_2/1_01/_211&states=3");
  const { states, presses } = await site.read();
  expect(await site.board()).toBe("21_2/1_01/_211");
  await expect(site.headline).toHaveText(`${fewestPresses(states, 3)} presses, the fewest possible`);
  expect([sum(presses), sum(afterPresses(states, presses, 3))]).toEqual([fewestPresses(states, 3), 0]);
});

/** These addresses are promised for ever. Each has the presses that it shows. */
const PROMISED = {
  "?board=1001/0110/0110/1001": "0000/1001/1001/0000",
  "?board=1001%2F0110%2F0110%2F1001": "0000/1001/1001/0000",
  "?board=#..#/.##./.##./#..#": "0000/1001/1001/0000",
  "#board=1001/0110/0110/1001": "0000/1001/1001/0000",
  "?board=XXO/XOO&on=X": "100/000",
  "?board=1/1&size-line=yes": "1",
  "?board=1/1&size-line=no": "0/1",
  "?lit=1x2": "01",
  "?size=3x3&goal=on": "101/010/101",
  "?size=3x3&goal=010/111/010": "000/010/000",
  "?board=001/011/111&goal=uniform": "100/000/000",
  "?board=101/010/101&stencil=x": "000/010/000",
  "?board=011&stencil=011": "010",
  "?board=1101/1000/0000/1000&wrap": "1000/0000/0000/0000",
  "?board=1101/1000/0000/1000&wrap=true": "1000/0000/0000/0000",
  "?board=110/100/000&wrap=no": "100/000/000",
  "?board=1101/1000/0000/1000&preset=mini": "1000/0000/0000/0000",
  "?board=11,11,0/11,0,0/0,0,0&states=12": "100/000/000",
  "?board=3x3:d074191345d1644c17058,ff8": "101/010/101",
};

test("every documented parameter does what its flag does", async ({ site }) => {
  for (const [address, presses] of Object.entries(PROMISED)) {
    await site.open(address);
    await expect(site.notice, address).toBeEmpty();
    expect(await site.presses(), address).toBe(presses);
  }
});

test("the address that the page writes opens the same puzzle", async ({ site }) => {
  const starts = [
    "?size=2x1",
    "?size=4x1&states=12",
    "?board=0,2/3,4/5,_&states=255&size-line=no",
    "?board=0_/__/10&goal=1_/__/01",
    "?board=3x3:d074191345d1644c17058,ff8&goal=uniform",
    "?preset=merlin&goal=off",
    "?size=3x4&stencil=001/110/000&wrap",
  ];
  for (const start of starts) {
    await site.open(start);
    await site.choose("Set cells");
    await site.cell(1, 1).click();
    await site.settle();
    const shown = await site.read();
    await site.page.reload();
    await site.settle();
    await expect(site.notice, start).toBeEmpty();
    expect(await site.read(), start).toEqual(shown);
  }
});

test("a large board goes after the #, which no host sees", async ({ site }) => {
  await site.open("?lit=100x100");
  await site.page.locator("#tool [value=set]").check();
  await site.page.locator("#board .cell").first().click();
  await site.settle();
  expect(site.query).toMatch(/^#board=01{99}\//);
  await site.page.reload();
  await site.settle();
  const { states, presses } = await site.read();
  expect([sum(states), sum(afterPresses(states, presses))]).toEqual([9999, 0]);
});

const BROKEN = {
  "?board=101/010/01": "this row has 2 cells, but the rows above have 3",
  "?board=XO/OX": "say so with on=X or on=O",
  "?board=": "no board here",
  "?board=102/010/101": "states",
  "?board=11/11&lit=2x2": "only one of board, lit and size",
  "?board=11/11&board=00/00": "board is given twice",
  "?board=11/11&goal=111/111": "goal",
  "?board=11/11&goal=dark": "no goal named",
  "?board=2+2/11/11/2+2/11/11": "2 boards",
  "?preset=nonesuch": "the presets are classic",
  "?preset=classic&states=3": "contradicts the preset",
  "?states=300": "2 to 255 states",
  "?wrap=maybe": "no surface named",
  "?mode=cheat": "use solve, play, chase",
  "?lit=100000x100000": "at most 100 x 100",
  [`?board=${"1".repeat(101)}`]: "at most 100 x 100",
  [`#board=${"1".repeat(1_100_000)}`]: "1 MiB",
  [`?stencil=${Array<string>(17).fill("1".repeat(17)).join("/")}`]: "at most 255",
  "?edges=1,2": "puzzle file",
};

test("a broken link says why, stays in the address bar, and leaves a working page", async ({ site }) => {
  for (const [address, cause] of Object.entries(BROKEN)) {
    await site.open(address);
    await expect(site.notice, address.slice(0, 60)).toContainText(cause);
    await expect(site.headline).toHaveText("Tap in your board");
    expect(decodeURIComponent(site.query)).toBe(address);
  }
  await site.cell(1, 1).click();
  await expect(site.notice).toBeEmpty();
});

test("markup in a link is shown as text", async ({ site }) => {
  await site.open(`?preset=${encodeURIComponent("<i>classic</i>")}&wrap`);
  await expect(site.notice).toContainText("<i>classic</i>");
  await expect(site.notice.locator("i")).toHaveCount(0);
});

test("an unknown parameter is remarked on", async ({ site }) => {
  await site.open("?board=110/100&stats=3");
  await expect(site.notice).toContainText('"stats" is not known');
  await expect(site.headline).toHaveText("1 press, the fewest possible");
});

test("Copy link copies the whole puzzle", async ({ site, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await site.open("?board=XXO/XOO&on=X&mode=play");
  await site.click("Copy link");
  await expect(site.button("Copied")).toBeVisible();
  expect(await site.page.evaluate(() => navigator.clipboard.readText())).toBe(
    `${site.home}?board=110/100&par=1&mode=play`,
  );
});

test("links survive being passed on", async ({ site }) => {
  const sample = "board=1001/0110/0110/1001";
  const ends = [
    "#",
    "#_=_",
    "#top",
    "#:~:text=a",
    ".",
    ").",
    ",",
    "!",
    "?",
    "%22",
    "&",
    "&ref=a&ref=b",
    `&${sample}`,
    "&amp;mode=solve.",
    "&wrap=no&wrap=no#x.",
  ];
  for (const link of [`?fbclid=abc#${sample}`, ...ends.map((end) => `?${sample}${end}`)]) {
    await site.open("?size=2x2");
    await site.open(link);
    expect(site.query, link).toBe(`?${sample}`);
  }
  for (const [link, query] of Object.entries({
    "?board=1011.": "?board=1011",
    "?board=#.##.": "?board=10110",
    "?lit=2x2&broken=1,1&broken=2,2": "?lit=2x2&broken=1,1/2,2",
  })) {
    await site.open(link);
    expect(site.query).toBe(query);
  }
  for (const [at, round] of ["_", "<_>", "Try this (_), it is hard!", "“_”", "[level](_)"].entries()) {
    await site.paste(round.replace("_", `${site.home}?lit=1x${at + 2}`));
    expect(site.query).toBe(`?lit=1x${at + 2}`);
  }
});

test("a link that can be read in two ways offers both", async ({ site }) => {
  for (const [link, choice] of Object.entries({
    "?board=XXO/XOO": "on=X",
    "?board=01/11&board=110/100": "board=110/100",
  })) {
    await site.open(link);
    await site.click(choice);
    expect(site.query).toBe("?board=110/100");
  }
});

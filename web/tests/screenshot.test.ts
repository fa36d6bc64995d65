import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Site, test } from "./site.ts";

const BOARD = "01101/11000/00111/10010/01100";
/** The answer to what is asked of a light page. */
const BRIGHT_IS_LIT = "Colour 2 is lit?";
const inverse = (board: string) => board.replace(/[01]/g, (cell) => (cell === "0" ? "1" : "0"));

/** A real screenshot of the page at this link, and where its board lies. The page is then blank again. */
async function shoot(site: Site, link: string, type: "png" | "jpeg" = "png") {
  await site.open(link);
  const file = {
    name: `shot.${type}`,
    mimeType: `image/${type}`,
    buffer: await site.page.screenshot({ type }),
  };
  const [first, last] = [await boxOf(site.cells.first()), await boxOf(site.cells.last())];
  await site.open("?size=5x5");
  return { file, bounds: [first.x, first.y, last.x + last.width, last.y + last.height] };
}

type Picture = Awaited<ReturnType<typeof shoot>>["file"];

async function boxOf(part: Site["cells"]) {
  const box = await part.boundingBox();
  if (!box) throw new Error("it is not on show");
  return box;
}

async function choose(site: Site, file: Picture): Promise<void> {
  const chooser = site.page.waitForEvent("filechooser");
  await site.button("Screenshot…").click();
  expect(await (await chooser).element().getAttribute("accept")).toBe("image/*");
  await (await chooser).setFiles(file);
}

/** Where the grid is drawn, in the picture's pixels. */
async function drawnBounds(site: Site): Promise<number[]> {
  const canvas = site.page.getByRole("img", { name: "Your picture" });
  const [picture, grid] = [await boxOf(canvas), await boxOf(site.page.locator("#shot-grid"))];
  const scale = Number(await canvas.getAttribute("width")) / picture.width;
  const [left, top] = [grid.x - picture.x, grid.y - picture.y];
  return [left, top, left + grid.width, top + grid.height].map((edge) => edge * scale);
}

const status = (site: Site) => site.page.locator("#shot-status");

test("a screenshot of this page is found, drawn over, and solved, and goes nowhere", async ({
  site,
  context,
}) => {
  const { file, bounds } = await shoot(site, "?board=1001/0110/0110/1001");
  const requests: string[] = [];
  context.on("request", (request) => requests.push(request.url()));
  await choose(site, file);
  await site.click(BRIGHT_IS_LIT);
  await expect(status(site)).toContainText("Read a board of 4 x 4, with 8 lit.");
  for (const [side, edge] of (await drawnBounds(site)).entries())
    expect(Math.abs(edge - (bounds[side] ?? NaN))).toBeLessThan(4);
  await expect(site.page.locator('#shot-cells [data-state="1"]')).toHaveCount(8);
  await site.click("Use this board");
  await expect(site.headline).toHaveText("4 presses, the fewest possible");
  expect(site.query).toBe("?board=1001/0110/0110/1001");
  await expect(site.page.getByRole("radio", { name: "Press" })).toBeChecked();
  // The browser asks for the icon again when the address changes.
  expect(
    requests.filter((address) => !address.startsWith("blob:") && address !== `${site.home}icon.svg`),
  ).toEqual([]);
  await site.click("Undo");
  expect(site.query).toBe("?size=5x5");
});

test("a dark phone's JPEG is pasted or dropped, and dark can be lit", async ({ site }) => {
  await site.page.setViewportSize({ width: 390, height: 720 });
  await site.page.emulateMedia({ colorScheme: "dark" });
  const { file } = await shoot(site, `?board=${BOARD}`, "jpeg");
  for (const [way, lit, board] of [
    ["paste", "Bright", BOARD],
    ["drop", "Dark", inverse(BOARD)],
  ] as const) {
    await site.page.evaluate(
      ({ way, bytes }) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], "shot.jpg", { type: "image/jpeg" }));
        // As a file manager does.
        data.setData("text/plain", "shot.jpg");
        const event =
          way === "paste"
            ? new ClipboardEvent(way, { clipboardData: data })
            : new DragEvent(way, { dataTransfer: data });
        document.dispatchEvent(event);
      },
      { way, bytes: [...file.buffer] },
    );
    await expect(status(site)).toContainText("Read a board of 5 x 5");
    if (lit === "Dark") await site.page.locator("#shot-cells span").nth(7).click();
    await expect(site.button("Use this board")).toBeInViewport({ ratio: 1 });
    await site.click("Use this board");
    expect(site.query).toBe(`?board=${board}`);
  }
});

test("where no one board is found, its corners are placed by pointer and by keys", async ({ site }) => {
  const pitch = 40;
  const tile = (cell: string) => `<i style="margin: 3px; background: ${cell === "1" ? "gold" : "teal"}"></i>`;
  const drawn = (board: string, left: number) =>
    `<div style="position: fixed; inset: 60px auto auto ${left}px; display: grid; grid-template: repeat(5, ${pitch}px) / repeat(5, ${pitch}px)">${board.replaceAll("/", "").replace(/./g, tile)}</div>`;
  await site.page.setContent(drawn(BOARD, 20) + drawn(inverse(BOARD), 280));
  const buffer = await site.page.screenshot({ clip: { x: 0, y: 0, width: 500, height: 320 } });
  await site.open();
  await choose(site, { name: "two.png", mimeType: "image/png", buffer });
  await expect(status(site)).toContainText(/more than one board of 5 x 5.*drag the corners/);
  await expect(site.button("Use this board")).toBeDisabled();

  const picture = await boxOf(site.page.locator("#shot-picture"));
  const scale = picture.width / 500;
  await site.button("Top left corner").hover();
  await site.page.mouse.down();
  await site.page.mouse.move(picture.x + 20 * scale, picture.y + 60 * scale, { steps: 4 });
  await site.page.mouse.up();
  const [, , right = NaN, bottom = NaN] = await drawnBounds(site);
  await site.button("Bottom right corner").focus();
  for (const [key, excess] of [
    ["ArrowLeft", right - 20 - 5 * pitch],
    ["ArrowUp", bottom - 60 - 5 * pitch],
  ] as const) {
    const pixels = Math.round(excess * scale);
    for (let left = pixels; left > 0; left -= left >= 10 ? 10 : 1)
      await site.page.keyboard.press(left >= 10 ? `Shift+${key}` : key);
  }
  await site.click(BRIGHT_IS_LIT);
  await site.click("Use this board");
  expect(site.query).toBe(`?board=${BOARD}`);
});

test("the states are found, a tap says which colour is which, and the goal is shown", async ({ site }) => {
  await site.page.setViewportSize({ width: 300, height: 200 });
  const tiles = [0, 1, 2, 2, 0, 1].map(
    (state) => `<i style="background: hsl(0 0% ${20 + 30 * state}%)"></i>`,
  );
  await site.page.setContent(
    `<div style="display: grid; gap: 6px; grid-template: 60px 60px / 60px 60px 60px">${tiles.join("")}</div>`,
  );
  const buffer = await site.page.screenshot();
  await site.page.setViewportSize({ width: 800, height: 720 });
  await site.open("?size=5x5&wrap");
  await choose(site, { name: "three.png", mimeType: "image/png", buffer });
  await expect(status(site)).toContainText("2 x 3, with 3 colours. Goal: all show 0.");
  await expect(site.page.locator("#shot-states")).toHaveValue("3");
  await site.page.locator("#shot-cells span").nth(1).click();
  for (const name of ["Colour 3 is 2", "Colour 3 is 0"]) await site.click(name);
  await site.select("Goal", "2");
  await expect(status(site)).toContainText("Goal: all show 2.");
  await site.click("Use this board");
  expect(site.query).toBe("?board=021/102&wrap&states=3&goal=2");
});

test("a picture of two colours has a cell for each pixel", async ({ site }) => {
  await site.open();
  const bytes = await site.page.evaluate(async () => {
    const canvas = new OffscreenCanvas(3, 2);
    for (const [x, y] of [
      [0, 0],
      [1, 0],
      [0, 1],
    ] as const)
      canvas.getContext("2d")?.fillRect(x, y, 1, 1);
    return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
  });
  await site.openFile("board", Buffer.from(bytes));
  await site.click("Use this board");
  expect(site.query).toBe("?board=110/100");
  await site.openFile(
    "large.png",
    readFileSync(join(import.meta.dirname, "../../tests/release/files/answer-large.png")),
  );
  await site.click("Use this board");
  await expect(site.headline).toHaveText("1,606 presses, the fewest possible");
});

test("on a phone, the board of a phone's screenshot fills the dialog", async ({ site }) => {
  await site.page.setViewportSize({ width: 390, height: 720 });
  const { file } = await shoot(site, `?board=${BOARD}`);
  await choose(site, file);
  await expect(status(site)).toContainText("a board of 5 x 5");
  expect((await boxOf(site.page.locator("#shot-grid"))).width).toBeGreaterThan(250);
});

test("a screenshot is the goal while that is drawn", async ({ site }) => {
  const { file } = await shoot(site, `?board=${BOARD}`);
  await site.select("Goal", "pattern");
  await site.choose("Goal");
  await choose(site, file);
  await site.click(BRIGHT_IS_LIT);
  await site.click("Use this board");
  expect(site.query).toBe(`?size=5x5&goal=${BOARD}`);
});

test("a damaged picture is refused, and changes nothing", async ({ site }) => {
  await site.open(`?board=${BOARD}`);
  await choose(site, { name: "cut.png", mimeType: "image/png", buffer: Buffer.from("\x89PNG") });
  await expect(site.notice).toContainText("cut.png was not read: this browser cannot open it as a picture");
  expect(await site.board()).toBe(BOARD);
});

test("the lit colour is asked for unless it is plain, and holds only for pictures of those colours", async ({
  site,
}) => {
  const drawn = async (paper: string, lit: string, off: string) => {
    const tile = (cell: string) => `<i style="background: ${cell === "1" ? lit : off}"></i>`;
    const tiles = BOARD.replaceAll("/", "").replace(/./g, tile);
    await site.page.setContent(
      `<body style="background: ${paper}; margin: 40px; display: grid; gap: 6px; grid-template: repeat(5, 40px) / repeat(5, 40px)">${tiles}`,
    );
    return { name: "shot.png", mimeType: "image/png", buffer: await site.page.screenshot() };
  };
  const [light, dark] = [await drawn("white", "royalblue", "silver"), await drawn("black", "gold", "teal")];
  await site.open("?size=4x4&states=3");
  await choose(site, light);
  await expect(status(site)).toContainText("Tap the colour that is lit");
  await expect(site.button("Use this board")).toBeDisabled();
  await site.click("Colour 1 is lit?");
  for (const next of [light, dark, undefined]) {
    await site.click("Use this board");
    expect(site.query).toBe(`?board=${BOARD}`);
    await expect(site.page.getByText("were dropped")).toHaveCount(0);
    if (next) await choose(site, next);
  }
});

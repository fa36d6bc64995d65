/** What a picture's file holds: its pixels, or the board that the program drew in it. */

import { Refusal } from "../engine/engine.ts";

/** A larger picture is shrunk to this. Phones refuse a canvas of four times as many. */
const MOST_PIXELS = 1 << 22;
/** How the text chunk starts that the program writes its board in, compressed, after the PNG's header. */
const BOARD_CHUNK = "zTXtFliptile board\0\0";
const HEAD_BYTES = 1 << 16;

const head = async (file: File, length: number) => new Uint8Array(await file.slice(0, length).arrayBuffer());
const letters = (bytes: Uint8Array) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");

/** A Netpbm picture is for the engine, since no browser decodes it. */
export async function isPicture(file: File): Promise<boolean> {
  return (
    /^image\/(?!x-portable)/.test(file.type) || /^(\x89PNG|\xff\xd8\xff)/.test(letters(await head(file, 4)))
  );
}

/** As a typed board, with its states from 0. */
export async function drawnBoard(file: File): Promise<string | undefined> {
  const bytes = await head(file, HEAD_BYTES);
  const start = letters(bytes).indexOf(BOARD_CHUNK);
  if (start < 0) return undefined;
  // A chunk's length stands before its type, and counts from after that.
  const end = start + 4 + new DataView(bytes.buffer).getUint32(start - 4);
  const packed = file.slice(start + BOARD_CHUNK.length, end).stream();
  return new Response(packed.pipeThrough(new DecompressionStream("deflate"))).text();
}

/** Draws the picture on the canvas, upright, and gives its pixels. */
export async function decode(file: File, canvas: HTMLCanvasElement): Promise<ImageData> {
  const picture = await createImageBitmap(file).catch(() => {
    throw new Refusal({
      message: "this browser cannot open it as a picture",
      help: "save it as PNG or JPEG",
    });
  });
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (picture.width * picture.height)));
  canvas.width = Math.ceil(picture.width * scale);
  canvas.height = Math.ceil(picture.height * scale);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Refusal({ message: "this browser cannot draw it" });
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
  return context.getImageData(0, 0, canvas.width, canvas.height);
}

/** A picture of two colours, with a cell for each pixel. */
export function bitmapOf({ data, width, height }: ImageData) {
  const overWhite = (at: number) => 255 - Math.round(((255 - (data[at] ?? 0)) * (data[at | 3] ?? 0)) / 255);
  const pixels = Array.from({ length: width * height }, (_, at) =>
    [0, 1, 2].map((channel) => overWhite(4 * at + channel)),
  );
  const sum = (colour: number[]) => colour.reduce((total, sample) => total + sample, 0);
  const colours = [...new Map(pixels.map((colour) => [colour.join(), colour])).values()].sort(
    (a, b) => sum(a) - sum(b),
  );
  if (colours.length !== 2) return undefined;
  return {
    rows: height,
    columns: width,
    colours,
    ranks: pixels.map((colour) => Number(colour.join() !== colours[0]?.join())),
  };
}

/** Lights Out the slow and obvious way, to check what the page shows. A hole is -1. */

export function afterPresses(board: number[][], presses: number[][], states = 2): number[][] {
  const at = (row: number, column: number) => presses[row]?.[column] ?? 0;
  return board.map((cells, row) =>
    cells.map((state, column) => {
      const near = at(row - 1, column) + at(row + 1, column) + at(row, column - 1) + at(row, column + 1);
      return state < 0 ? state : (state + at(row, column) + near) % states;
    }),
  );
}

export const sum = (rows: number[][]) => rows.flat().reduce((total, value) => total + Math.max(value, 0), 0);

/** The fewest presses that clear a small board, by trying every set of presses. */
export function fewestPresses(board: number[][], states = 2): number {
  const buttons = board.flat().filter((state) => state >= 0).length;
  let fewest = Infinity;
  for (let choice = 0; choice < states ** buttons; choice++) {
    let digit = 0;
    const presses = board.map((row) =>
      row.map((state) => (state < 0 ? 0 : Math.floor(choice / states ** digit++) % states)),
    );
    if (sum(presses) < fewest && sum(afterPresses(board, presses, states)) === 0) fewest = sum(presses);
  }
  return fewest;
}

/** The link to a solvable board with 2^62 solutions, and no symmetry to shorten its proof. */
export function longSearch(): string {
  let seed = 1;
  const bit = () => ((seed = (seed * 48271) % 0x7fffffff) >> 8) & 1;
  const square = (cell: () => number) => Array.from({ length: 95 }, () => Array.from({ length: 95 }, cell));
  const rows = afterPresses(
    square(() => 0),
    square(bit),
  );
  return `#board=${rows.map((row) => row.join("")).join("/")}`;
}

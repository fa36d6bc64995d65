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

/** Changes that the user makes to a puzzle by hand. None of them presses a button. */

import type { Cells, Grid, NamedGoal, Puzzle } from "./engine/types.ts";

/** Changes the board and a drawn goal alike, since the two must keep one size and the same holes. */
function both(puzzle: Puzzle, change: (cells: Cells) => Cells): Puzzle {
  const goal = typeof puzzle.goal === "string" ? puzzle.goal : change(puzzle.goal);
  return { ...puzzle, cells: change(puzzle.cells), goal };
}

function fill(cells: Cells, state: number): Cells {
  return cells.map((cell) => (cell === null ? null : state));
}

function cycle(cells: Cells, place: number, states: number): Cells {
  return cells.map((cell, at) => (at === place && cell !== null ? (cell + 1) % states : cell));
}

export function withNextState(puzzle: Puzzle, place: number): Puzzle {
  return { ...puzzle, cells: cycle(puzzle.cells, place, puzzle.states) };
}

export function withNextGoalState(puzzle: Puzzle, place: number): Puzzle {
  if (typeof puzzle.goal === "string") return puzzle;
  return { ...puzzle, goal: cycle(puzzle.goal, place, puzzle.states) };
}

export function withHoleToggled(puzzle: Puzzle, place: number): Puzzle {
  const value = puzzle.cells[place] === null ? 0 : null;
  return { ...both(puzzle, (cells) => cells.with(place, value)), preset: null };
}

export function filled(puzzle: Puzzle, state: number): Puzzle {
  return { ...puzzle, cells: fill(puzzle.cells, state) };
}

export function withGoal(puzzle: Puzzle, goal: NamedGoal | "pattern"): Puzzle {
  return { ...puzzle, goal: goal === "pattern" ? fill(puzzle.cells, 0) : goal };
}

export function withStates(puzzle: Puzzle, states: number): Puzzle {
  const lower = (cells: Cells) => cells.map((cell) => (cell === null ? null : Math.min(cell, states - 1)));
  return { ...both(puzzle, lower), states, preset: null };
}

/** Cells keep their row and column; new ones are off. */
export function withGrid(puzzle: Puzzle, change: Partial<Grid>): Puzzle {
  const old = puzzle.grid;
  if (!old) return puzzle;
  const grid = { ...old, ...change };
  const resize = (cells: Cells) =>
    Array.from({ length: grid.rows * grid.columns }, (_, place) => {
      const [row, column] = [Math.floor(place / grid.columns), place % grid.columns];
      return row < old.rows && column < old.columns ? (cells[row * old.columns + column] ?? null) : 0;
    });
  return { ...both(puzzle, resize), grid, preset: null };
}

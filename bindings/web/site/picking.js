// From clicks on squares to one move. A click picks a piece, or else any square that a move names; the move is made
// as soon as only one fits. A second click on the same square makes the simplest of those that remain.

/** @typedef {{ number: number, label: string, from: number[], to: number[] }} Move */

const names = (move, square) => move.from.includes(square) || move.to.includes(square);
const size = move => move.from.length + move.to.length;

/** @param {Move[]} moves @param {number} square */
function beginningAt(moves, square) {
  const own = moves.filter(move => move.from.includes(square));
  return own.length > 0 ? own : moves.filter(move => names(move, square));
}

export class Picking {
  /** @type {number[]} */
  squares = [];

  /** @param {Move[]} moves */
  constructor(moves) {
    this.moves = this.candidates = moves;
  }

  /** @param {number} square @returns {Move|undefined} the move, once it is known */
  click(square) {
    if (this.squares.at(-1) === square) return this.candidates.reduce((a, b) => size(b) < size(a) ? b : a);
    const narrowed = this.candidates.filter(move => names(move, square));
    const goesOn = this.squares.length > 0 && narrowed.length > 0;
    const candidates = goesOn ? narrowed : beginningAt(this.moves, square);
    this.squares = goesOn ? [...this.squares, square] : candidates.length > 0 ? [square] : [];
    this.candidates = candidates.length > 0 ? candidates : this.moves;
    return candidates.length === 1 ? candidates[0] : undefined;
  }

  /** The squares that would narrow the choice. */
  get choices() {
    if (this.squares.length === 0) return [];
    const all = new Set(this.candidates.flatMap(move => [...move.from, ...move.to]));
    return [...all].filter(square => !this.candidates.every(move => names(move, square)));
  }
}

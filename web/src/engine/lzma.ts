/**
 * Unpacks a `.lzma` file that states its length, as the LZMA specification has it. The engine travels so,
 * since that is a fifth smaller than gzip, the best that every host and browser has. This is 1 kB;
 * `xz-decompress` would add 9, and the decoder of `lzma1`, which packs the file, is several times slower.
 */

const HEADER_BYTES = 13;
/** A probability has 11 bits, and each bit that is decoded moves it by 1/32 of the way. */
const [PRECISION, ADAPTATION] = [11, 5];
/** A state below this follows a literal; the others follow a match. */
const AFTER_MATCH = 7;
const STATES = 12;

const model = (size: number) => new Uint16Array(size).fill(1 << (PRECISION - 1));

class RangeDecoder {
  /** Both are unsigned, and kept in signed 32 bits, where engines compute fastest. */
  private range = -1;
  private code = 0;
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {
    while (this.at < 5) this.shiftIn();
  }

  bit(odds: Uint16Array, index: number): number {
    const odd = odds[index] ?? 0;
    const bound = Math.imul(this.range >>> PRECISION, odd);
    const isZero = this.code >>> 0 < bound >>> 0;
    if (isZero) {
      odds[index] = odd + (((1 << PRECISION) - odd) >> ADAPTATION);
      this.range = bound;
    } else {
      odds[index] = odd - (odd >> ADAPTATION);
      this.range = (this.range - bound) | 0;
      this.code = (this.code - bound) | 0;
    }
    this.normalize();
    return isZero ? 0 : 1;
  }

  /** A number, highest bit first, each in the context of those before it. */
  tree(odds: Uint16Array, base: number, bits: number): number {
    let node = 1;
    while (node < 1 << bits) node = 2 * node + this.bit(odds, base + node);
    return node - (1 << bits);
  }

  /** Likewise, lowest bit first. */
  reverseTree(odds: Uint16Array, base: number, bits: number): number {
    const reversed = this.tree(odds, base, bits);
    let value = 0;
    for (let bit = 0; bit < bits; bit++) value = 2 * value + ((reversed >> bit) & 1);
    return value;
  }

  /** Bits that are as likely 0 as 1. */
  plain(bits: number): number {
    let value = 0;
    for (let bit = 0; bit < bits; bit++) {
      this.range >>>= 1;
      const isOne = this.code >>> 0 >= this.range;
      if (isOne) this.code = (this.code - this.range) | 0;
      value = 2 * value + Number(isOne);
      this.normalize();
    }
    return value;
  }

  private normalize(): void {
    if (this.range >>> 24 !== 0) return;
    this.range <<= 8;
    this.shiftIn();
  }

  private shiftIn(): void {
    const byte = this.bytes[this.at++];
    if (byte === undefined) throw new Error("its file is cut short");
    this.code = (this.code << 8) | byte;
  }
}

/** A match's length, from 0 for the shortest: 3 bits for 0 to 7, 3 for 8 to 15, or 8 for the rest. */
function lengthDecoder(coder: RangeDecoder, phases: number): (phase: number) => number {
  const [choices, low, middle, high] = [model(2), model(8 * phases), model(8 * phases), model(256)];
  return (phase) => {
    if (!coder.bit(choices, 0)) return coder.tree(low, 8 * phase, 3);
    if (!coder.bit(choices, 1)) return 8 + coder.tree(middle, 8 * phase, 3);
    return 16 + coder.tree(high, 0, 8);
  };
}

/** A match's distance, from 0 for the last byte. A slot tells its top two bits, and how many follow. */
function distanceDecoder(coder: RangeDecoder): (length: number) => number {
  const FIRST_FAR_SLOT = 14;
  const [slots, near, lowest] = [model(4 * 64), model(128), model(16)];
  return (length) => {
    const slot = coder.tree(slots, 64 * Math.min(length, 3), 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    const least = (2 + (slot & 1)) * 2 ** bits;
    if (slot < FIRST_FAR_SLOT) return least + coder.reverseTree(near, least - slot, bits);
    return least + 16 * coder.plain(bits - 4) + coder.reverseTree(lowest, 0, 4);
  };
}

/** A byte. Just after a match, the one that would have prolonged it is a context until the two differ. */
function literal(coder: RangeDecoder, odds: Uint16Array, base: number, matched: number | undefined): number {
  let node = 1;
  for (let shift = 7; matched !== undefined && shift >= 0; shift--) {
    const expected = (matched >> shift) & 1;
    const bit = coder.bit(odds, base + 256 * (1 + expected) + node);
    node = 2 * node + bit;
    if (bit !== expected) break;
  }
  while (node < 256) node = 2 * node + coder.bit(odds, base + node);
  return node - 256;
}

export function unpack(file: ArrayBuffer): Uint8Array<ArrayBuffer> {
  const header = new DataView(file);
  // lc = 3, lp = 0 and pb = 2: a literal's context is the last byte's top 3 bits, and there are 4 phases.
  if (header.getUint8(0) !== 0x5d) throw new Error("the host sent another file in its place");
  const PHASES = 4;
  const out = new Uint8Array(header.getUint32(5, true));
  const coder = new RangeDecoder(new Uint8Array(file, HEADER_BYTES));
  const literals = model(8 * 3 * 256);
  const [isMatch, isLong] = [model(STATES * PHASES), model(STATES * PHASES)];
  const [isRepeat, isOlder] = [model(STATES), model(3 * STATES)];
  const [newLength, repeatLength] = [lengthDecoder(coder, PHASES), lengthDecoder(coder, PHASES)];
  const newDistance = distanceDecoder(coder);
  /** The last four distances, latest first. */
  const recent = new Uint32Array(4);
  let [state, at] = [0, 0];
  const matched = () => out[at - (recent[0] ?? 0) - 1] ?? 0;

  while (at < out.length) {
    const [phase, followsMatch] = [at % PHASES, state >= AFTER_MATCH];
    if (!coder.bit(isMatch, PHASES * state + phase)) {
      const context = (out[at - 1] ?? 0) >> 5;
      out[at] = literal(coder, literals, 3 * 256 * context, followsMatch ? matched() : undefined);
      at++;
      state = state < 10 ? Math.max(state - 3, 0) : state - 6;
      continue;
    }
    let length = 1;
    if (coder.bit(isRepeat, state)) {
      let age = 0;
      while (age < 3 && coder.bit(isOlder, STATES * age + state)) age++;
      const distance = recent[age] ?? 0;
      recent.copyWithin(1, 0, age)[0] = distance;
      if (age > 0 || coder.bit(isLong, PHASES * state + phase)) length = 2 + repeatLength(phase);
      state = followsMatch ? 11 : length > 1 ? 8 : 9;
    } else {
      length = 2 + newLength(phase);
      recent.copyWithin(1, 0)[0] = newDistance(length - 2);
      state = followsMatch ? 10 : 7;
    }
    for (const end = at + length; at < end; at++) out[at] = matched();
  }
  return out;
}

/**
 * A number is rounded to a step of this share of the typical one, so a few large ones cost the others nothing. That
 * moves a vector by a cosine of 0.9993, less than the built-in encoder's own arithmetic in int8 does.
 */
const STEP = 1 / 8;
/** For -31 up to 31 steps. */
const LETTERS = Buffer.from('ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+');
const REACH = 31;
/** Before a letter, it says that the number goes on in the next. */
const MORE = '/'.charCodeAt(0);
const STEPS = new Int8Array(128);
for (const [at, letter] of LETTERS.entries()) STEPS[letter] = at - REACH;

/** It is no letter of base64, so it also tells a rounded vector from the float32 that version 1 of embed stored. */
const BEFORE_STEP = '~';

/** Its direction, so that a store which has both keeps that once, and then the size of a step. */
export function packVector(vector: Float32Array): string {
  return packDirection(vector) + BEFORE_STEP + stepOf(vector).toPrecision(4);
}

export function unpackVector(packed: string): Float32Array {
  const [letters = '', step] = packed.split(BEFORE_STEP);
  if (step === undefined) return new Float32Array(new Uint8Array(Buffer.from(letters, 'base64')).buffer);
  return scaled(stepsOf(letters), Number(step));
}

/** A letter a dimension, and more for the rare large number. */
export function packDirection(vector: Float32Array): string {
  const step = stepOf(vector) || 1;
  const letters: number[] = [];
  for (const value of vector) {
    let steps = Math.round(value / step);
    for (; Math.abs(steps) > REACH; steps -= Math.sign(steps) * REACH)
      letters.push(MORE, LETTERS[REACH + Math.sign(steps) * REACH] as number);
    letters.push(LETTERS[REACH + steps] as number);
  }
  return Buffer.from(letters).toString('latin1');
}

/** As a unit vector. */
export function unpackDirection(packed: string): Float32Array {
  const steps = stepsOf(packed);
  return scaled(steps, 1 / (lengthOf(steps) || 1));
}

function stepsOf(letters: string): Float32Array {
  const steps = new Float32Array(letters.length);
  let to = 0;
  for (let at = 0; at < letters.length; at++) {
    const goesOn = letters.charCodeAt(at) === MORE;
    (steps[to] as number) += STEPS[letters.charCodeAt(goesOn ? ++at : at)] as number;
    if (!goesOn) to++;
  }
  return to < steps.length ? steps.slice(0, to) : steps;
}

const stepOf = (vector: Float32Array) => (STEP * lengthOf(vector)) / Math.sqrt(vector.length || 1);

function lengthOf(vector: Float32Array): number {
  let squares = 0;
  for (let i = 0; i < vector.length; i++) squares += (vector[i] as number) ** 2;
  return Math.sqrt(squares);
}

function scaled(vector: Float32Array, factor: number): Float32Array {
  for (let i = 0; i < vector.length; i++) (vector[i] as number) *= factor;
  return vector;
}

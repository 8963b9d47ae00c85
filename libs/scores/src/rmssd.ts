import { mean } from './arithmetic.js';

const SHORTEST_BEAT_MS = 300;
const LONGEST_BEAT_MS = 2000;
/** Two readings further apart than this have lost beats between them. */
const LONGEST_GAP_MS = 3000;
/** A larger jump between beats is a missed or an extra beat, which would swamp the rest. */
const LARGEST_JUMP = 0.3;
const ENOUGH_DIFFERENCES = 30;

/** The root mean square of successive differences, from beats in order of time. Null with too few clean ones. */
export function rmssd(beats: readonly { at: number; value: number }[]): number | null {
  const squares = beats.flatMap((beat, i) => {
    const before = beats[i - 1];
    if (!before || beat.at - before.at > LONGEST_GAP_MS) return [];
    const shorter = Math.min(beat.value, before.value);
    const longer = Math.max(beat.value, before.value);
    const clean =
      shorter >= SHORTEST_BEAT_MS && longer <= LONGEST_BEAT_MS && longer - shorter <= LARGEST_JUMP * shorter;
    return clean ? (longer - shorter) ** 2 : [];
  });
  return squares.length < ENOUGH_DIFFERENCES ? null : Math.sqrt(mean(squares));
}

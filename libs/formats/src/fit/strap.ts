import type { Clock } from './clock.js';
import type { Messages } from './decode.js';

/**
 * A chest strap cannot reach the watch under water, so it hands over its beats afterwards, in `hr` messages. The
 * result is the mean pulse in each second that had a beat.
 */
export function strapPulse(messages: NonNullable<Messages['hr']>, clock: Clock): Map<number, number> {
  const seconds = new Map<number, { sum: number; count: number }>();
  // The strap counts in 1/1024 s. Most messages carry only the low 12 bits of that count.
  let [zero, ticks] = [NaN, NaN];
  for (const message of messages) {
    const times = message.event_timestamp12
      ? twelveBitValues(message.event_timestamp12).map((low) => (ticks += (low - ticks) & 0xfff))
      : [message.event_timestamp ?? []].flat().map((time) => (ticks = Math.round((time ?? NaN) * 1024)));
    if (message.timestamp) {
      zero = clock.instant(message.timestamp) / 1000 + (message.fractional_timestamp ?? 0) - times[0]! / 1024;
    }
    [message.filtered_bpm].flat().forEach((bpm, beat) => {
      const instant = Math.ceil(zero + times[beat]! / 1024) * 1000;
      if (!bpm || Number.isNaN(instant)) return;
      const { sum, count } = seconds.get(instant) ?? { sum: 0, count: 0 };
      seconds.set(instant, { sum: sum + bpm, count: count + 1 });
    });
  }
  return new Map([...seconds].map(([instant, { sum, count }]) => [instant, Math.round(sum / count)]));
}

function twelveBitValues(packed: (number | null)[]): number[] {
  // The library takes a byte of 255 for a missing value.
  const bytes = [packed].flat().map((byte) => byte ?? 0xff);
  return Array.from({ length: Math.floor((bytes.length * 2) / 3) }, (_, index) => {
    const at = Math.floor(index * 1.5);
    const pair = bytes[at]! | (bytes[at + 1]! << 8);
    return index % 2 === 0 ? pair & 0xfff : pair >> 4;
  });
}

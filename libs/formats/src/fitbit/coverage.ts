export type Topic =
  'sleep' | 'exercise' | 'steps' | 'heart_rate' | 'restingHr' | 'hrvMs' | 'breathingRate' | 'skinTempC';

/** From when to when a Takeout's first family of files speaks of each topic, and so silences the second. */
export class Coverage {
  private readonly spans = new Map<Topic, { first: number; last: number }>();
  /** How many rows of the second family were not admitted. */
  silenced = 0;

  /** Whether to keep a row about this moment. Every row of the first family must be offered before any other. */
  admits(topic: Topic, at: number, isSecondCopy: boolean): boolean {
    const span = this.spans.get(topic);
    if (isSecondCopy) {
      const covered = span !== undefined && at >= span.first && at <= span.last;
      if (covered) this.silenced++;
      return !covered;
    }
    this.spans.set(topic, { first: Math.min(at, span?.first ?? at), last: Math.max(at, span?.last ?? at) });
    return true;
  }
}

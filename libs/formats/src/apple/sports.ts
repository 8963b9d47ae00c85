import { sportNamed } from '../rows/sports.js';

const SPORTS = new Map([
  ['traditional_strength_training', 'strength_training'],
  ['functional_strength_training', 'functional_fitness'],
  ['high_intensity_interval_training', 'hiit'],
  ['downhill_skiing', 'skiing'],
  ['cycle', 'cycling'],
]);

/** From HealthKit's `HKWorkoutActivityTypeRunning`, or the Workout app's `Outdoor Run`. */
export function sportOf(name: string): string {
  const sport = sportNamed(name.replace(/^(HKWorkoutActivityType|(Indoor|Outdoor|Pool|Open Water) )/i, ''));
  return SPORTS.get(sport) ?? sport;
}

import { bySpelling } from '../rows/spellings.js';
import { sportNamed } from '../rows/sports.js';

/** Health Auto Export translates word by word, so a run becomes what a computer does to a program. */
const SPORTS = bySpelling({
  strength_training:
    'traditional_strength_training traditionelles_krafttraining entrenamiento_de_fuerza_tradicional entrainement_de_force_traditionnel',
  functional_fitness:
    'functional_strength_training funktionales_krafttraining entrenamiento_de_fuerza_funcional entrainement_de_force_fonctionnelle',
  hiit: 'high_intensity_interval_training hochintensives_intervalltraining',
  core_training: 'kerntraining',
  skiing: 'downhill_skiing',
  cycling: 'cycle',
  running: 'ausfuhren ejecutar esegui',
  walking: 'spaziergang marcher',
  activity: 'sonstige',
});
const PLACE =
  /^(Indoor|Outdoor|Pool|Open Water|Innenräume|Schwimmbad|Freiwasser|(Ex|In)t[eé]rie?[ou]r|Piscin[ae]|Interno|All['’]aperto|Apri Acqua) /i;

/** From HealthKit's `HKWorkoutActivityTypeRunning`, or the Workout app's `Outdoor Run`. */
export function sportOf(name: string): string {
  const sport = sportNamed(
    name
      .normalize('NFKC')
      .replace(/^HKWorkoutActivityType/i, '')
      .replace(PLACE, ''),
  );
  return SPORTS.get(sport) ?? sport;
}

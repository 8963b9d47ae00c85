import { bySpelling } from './spellings.js';

/** Makers' own words for a sport, and its names in German, Spanish, French, Portuguese and Italian. */
const SPORTS = bySpelling({
  activity: 'aktivitat actividad activite atividade attivita workout sport other',
  running: 'run outdoor_run treadmill treadmill_run laufen correr carrera course course_a_pied corrida corsa',
  trail_running: 'trailrunning trail_run trail',
  walking: 'walk outdoor_walk spazieren gehen caminar caminata marche caminhada camminata',
  hiking: 'hike wandern senderismo randonnee trilha escursionismo',
  hiking_rucking: 'wandern_rucking senderismo_rucking randonnee_rucking',
  cycling: 'bike outdoor_bike biking radfahren ciclismo cyclisme velo',
  mountain_biking: 'mountain_bike mountainbiken ciclismo_de_montana vtt',
  swimming: 'swim schwimmen natacion natation natacao nuoto',
  rowing: 'rudern remo aviron canottaggio',
  weightlifting:
    'weights gewichtheben levantamiento_de_pesas halterofilia halterophilie levantamento_de_peso sollevamento_pesi',
  powerlifting: 'kraftdreikampf levantamiento_de_potencia force_athletique',
  strength_training: 'strength_trainer krafttraining entrenamiento_de_fuerza musculation musculacao treino_de_forca',
  functional_fitness:
    'funktionelles_training entrenamiento_funcional fitness_funcional fitness_fonctionnel entrainement_fonctionnel treino_funcional',
  elliptical: 'crosstrainer ellipsentrainer eliptica elliptique eliptico',
  soccer: 'fußball futbol futebol calcio',
  basketball: 'baloncesto basket basket_ball basquete',
  tennis: 'tenis',
  boxing: 'boxen boxeo boxe',
  climbing: 'klettern escalada escalade arrampicata',
  dance: 'dancing tanzen baile danse danca danza',
  skiing: 'ski skifahren esqui sci',
  stretching: 'dehnen estiramientos etirements alongamento',
  meditation: 'meditacion meditacao meditazione',
  yard_work: 'yardwork gartenarbeit jardineria jardinage jardinagem',
  yoga: 'ioga',
});

/** The English name where it is known, and otherwise the maker's own, both in lower snake case. */
export function sportNamed(name: string | null): string {
  const words = (name ?? '')
    .slice(0, 60)
    .normalize('NFKC')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .normalize('NFD')
    .replace(/(?<=[a-z])\p{M}+/gu, '')
    .normalize()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  const key = words?.join('_') ?? 'activity';
  return SPORTS.get(key) ?? key;
}

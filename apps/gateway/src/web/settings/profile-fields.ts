import { invalidRequest } from '@keely/contracts';
import { CHOICE_RANGES } from '@keely/history';
import type { ProfileFields } from '../../accounts/account.dto.js';
import { field, type Form } from '../../pages/form.js';

interface NumberField {
  name: keyof typeof CHOICE_RANGES;
  label: string;
  /** How many of the API's units make one of those shown. */
  size: number;
  whole?: boolean;
  hint?: string;
}

type ShownField = NumberField & { value: string; min: number; max: number };

const numberFields = (imperial: boolean): NumberField[] => [
  { name: 'birth_year', label: 'Year of birth', size: 1, whole: true },
  { name: 'height_cm', label: `Height (${imperial ? 'inches' : 'cm'})`, size: imperial ? 2.54 : 1 },
  { name: 'weight_kg', label: `Weight (${imperial ? 'lb' : 'kg'})`, size: imperial ? 0.45359237 : 1 },
  { name: 'sleep_goal_min', label: 'Sleep goal (hours)', size: 60, whole: true, hint: 'Eight, if left empty.' },
  { name: 'max_hr', label: 'Max heart rate', size: 1, whole: true, hint: 'In bpm. From your age, if left empty.' },
];

const rounded = (value: number, digits: number): number => Number(value.toFixed(digits));

/** The profile's numbers, in the person's units. */
export function shownFields(profile: ProfileFields, imperial: boolean): ShownField[] {
  return numberFields(imperial).map((each) => {
    const { name, size, whole } = each;
    const [saved, { min, max }] = [profile[name], CHOICE_RANGES[name]];
    return {
      ...each,
      value: saved ? String(rounded(saved / size, whole ? 2 : 1)) : '',
      min: Math.ceil(min / size),
      max: name === 'birth_year' ? new Date().getFullYear() : Math.floor(max / size),
    };
  });
}

/** Only what was edited, so that saving neither rounds a value again nor pins one that an import supplied. */
export function profileChange(profile: ProfileFields, form: Form): ProfileFields {
  const change: ProfileFields = {};
  for (const { name, label, size, whole, value, min, max } of shownFields(
    profile,
    field(form, 'shown') === 'imperial',
  )) {
    const typed = field(form, name).trim();
    if (typed === value) continue;
    if (typed && !(Number(typed) >= min && Number(typed) <= max)) {
      throw invalidRequest(`${label} must be a number from ${min} to ${max}.`);
    }
    change[name] = typed ? rounded(Number(typed) * size, whole ? 0 : 2) : null;
  }
  const sex = field(form, 'sex') || null;
  return sex === profile.sex ? change : { ...change, sex };
}

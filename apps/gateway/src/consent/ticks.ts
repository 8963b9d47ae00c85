import { invalidRequest, type ApiError } from '@keely/contracts';
import { SCOPES, withPrerequisitesMet, type Scope } from '@keely/scopes';

/** The API drops a scope whose prerequisite is missing. A person who ticked one is told instead. */
export function unmetTick(ticked: Scope[]): ApiError | undefined {
  const unmet = ticked.find((scope) => !withPrerequisitesMet(ticked).includes(scope));
  if (!unmet) return undefined;
  const { label, requires } = SCOPES[unmet];
  return invalidRequest(`Nothing is saved yet: “${label}” needs “${SCOPES[requires!].label}”. Tick both, or neither.`);
}

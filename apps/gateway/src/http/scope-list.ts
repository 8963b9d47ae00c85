import { invalidRequest } from '@keely/contracts';
import { inScopeOrder, SCOPE_NAMES, SCOPES, type Scope } from '@keely/scopes';
import { applyDecorators } from '@nestjs/common';
import { IsArray, IsIn } from 'class-validator';

export function IsScopeList(): PropertyDecorator {
  const message = `$property must be a list of: ${SCOPE_NAMES.join(', ')}`;
  return applyDecorators(IsArray({ message }), IsIn(SCOPE_NAMES, { each: true, message }));
}

/** In the table's order. Refuses a scope that comes without the one it builds on. */
export function checkPrerequisites(scopes: Scope[]): Scope[] {
  for (const scope of scopes) {
    const { requires } = SCOPES[scope];
    if (requires && !scopes.includes(requires)) throw invalidRequest(`${scope} needs ${requires}. Add it to scopes.`);
  }
  return inScopeOrder(scopes);
}

// Writes what libs/scopes describes into each service's newest access migration.
import { readdirSync, writeFileSync } from 'node:fs';
import { renderAccess, SERVICES } from '@keely/scopes';

for (const service of SERVICES) {
  const folder = `apps/${service}/db/migrations`;
  const newest = readdirSync(folder)
    .sort()
    .findLast((name) => name.endsWith('-access.sql'))!;
  writeFileSync(`${folder}/${newest}`, renderAccess(service));
}

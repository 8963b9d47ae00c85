CREATE TABLE consent.people (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  time_zone text NOT NULL,
  journal_sharing boolean NOT NULL DEFAULT false,
  created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE consent.apps (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  owner_id uuid REFERENCES consent.people ON DELETE CASCADE,
  name text NOT NULL,
  suspended_at timestamptz,
  created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON consent.apps (owner_id);

-- Disconnecting deletes the row, and with it every token and code, for good.
CREATE TABLE consent.grants (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  person_id uuid NOT NULL REFERENCES consent.people ON DELETE CASCADE,
  app_id uuid NOT NULL REFERENCES consent.apps ON DELETE CASCADE,
  -- The id by which this app knows this person.
  subject uuid NOT NULL,
  scopes text[] NOT NULL CHECK ('journal' = ANY (scopes) OR 'journal:write' <> ALL (scopes)),
  created_at timestamptz NOT NULL DEFAULT now(),
  UNIQUE (person_id, app_id),
  UNIQUE (app_id, subject),
  UNIQUE (id, person_id, app_id)
);

CREATE TABLE consent.credentials (
  hash bytea PRIMARY KEY,
  id uuid NOT NULL UNIQUE DEFAULT gen_random_uuid(),
  kind text NOT NULL,
  person_id uuid REFERENCES consent.people ON DELETE CASCADE,
  app_id uuid REFERENCES consent.apps ON DELETE CASCADE,
  grant_id uuid,
  audience text,
  agent text,
  expires_at timestamptz,
  created_at timestamptz NOT NULL DEFAULT now(),
  FOREIGN KEY (grant_id, person_id, app_id) REFERENCES consent.grants (id, person_id, app_id) ON DELETE CASCADE,
  CHECK (CASE
    WHEN kind IN ('personal_key', 'session', 'sync_key', 'handover') THEN person_id IS NOT NULL AND num_nulls(app_id, grant_id) = 2
    WHEN kind IN ('access_token', 'scoped_key', 'run', 'preview', 'code', 'refresh_token') THEN num_nulls(person_id, app_id, grant_id) = 0
    WHEN kind = 'api_key' THEN app_id IS NOT NULL AND num_nulls(person_id, grant_id) = 2
    ELSE false END)
);
CREATE INDEX ON consent.credentials (person_id);
CREATE INDEX ON consent.credentials (app_id);
CREATE INDEX ON consent.credentials (grant_id);
CREATE INDEX ON consent.credentials (expires_at) WHERE expires_at IS NOT NULL;

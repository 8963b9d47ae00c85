CREATE TABLE consent.people (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  email text NOT NULL UNIQUE,
  password_hash text NOT NULL,
  time_zone text NOT NULL,
  journal_sharing boolean NOT NULL DEFAULT false,
  units text NOT NULL DEFAULT 'metric',
  generated boolean NOT NULL DEFAULT false,
  -- Hashed with an app's id, it gives the id by which that app knows this person.
  subject_salt uuid NOT NULL DEFAULT gen_random_uuid(),
  created_at timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX ON consent.people (created_at);

CREATE TABLE consent.apps (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  owner_id uuid REFERENCES consent.people ON DELETE CASCADE,
  -- Made by a developer, by a client that registered itself, from a metadata document, or for a scoped key.
  kind text NOT NULL CHECK (kind IN ('developer', 'dynamic', 'document', 'key')),
  name text NOT NULL,
  scopes text[] NOT NULL,
  redirect_uris text[] NOT NULL DEFAULT '{}',
  client_secret_hash bytea,
  -- How a dynamic client authenticates.
  client_metadata jsonb,
  document_url text UNIQUE,
  notify_url text,
  sealed_notify_secret text,
  last_connected_at timestamptz,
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
  -- All that the app has asked for. The person may move `scopes` anywhere within it.
  asked text[] NOT NULL CHECK (scopes <@ asked),
  -- The outside model providers that the consent page named. No other may be sent this person's data.
  providers text[] NOT NULL DEFAULT '{}',
  ref text,
  last_used_at timestamptz,
  created_at timestamptz NOT NULL DEFAULT now(),
  UNIQUE (person_id, app_id),
  UNIQUE (app_id, subject),
  UNIQUE (id, person_id, app_id)
);

-- One trip through the consent page. Its code and all the tokens that descend from it are revoked together.
CREATE TABLE consent.token_families (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  grant_id uuid NOT NULL REFERENCES consent.grants ON DELETE CASCADE,
  client_id text NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON consent.token_families (grant_id);

CREATE TABLE consent.credentials (
  hash bytea PRIMARY KEY,
  id uuid NOT NULL UNIQUE DEFAULT gen_random_uuid(),
  kind text NOT NULL,
  person_id uuid REFERENCES consent.people ON DELETE CASCADE,
  app_id uuid REFERENCES consent.apps ON DELETE CASCADE,
  grant_id uuid,
  audience text,
  agent text,
  name text,
  family_id uuid REFERENCES consent.token_families ON DELETE CASCADE,
  -- What the OAuth server remembers of a code or token, less the token itself.
  oauth jsonb,
  consumed_at timestamptz,
  last_used_at timestamptz,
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
CREATE INDEX ON consent.credentials (family_id) WHERE family_id IS NOT NULL;

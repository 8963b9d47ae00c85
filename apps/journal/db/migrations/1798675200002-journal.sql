CREATE TABLE entries (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  person_id uuid NOT NULL,
  date date NOT NULL,
  -- The order within a date. A clock or a shared sequence here would tell apps more through a cursor.
  place integer NOT NULL,
  -- Null if the person added it.
  app_id uuid,
  -- It is here only because of imports, so it goes when the last of them is undone.
  imported boolean NOT NULL DEFAULT false,
  text text NOT NULL,
  UNIQUE (person_id, date, place)
);

CREATE TABLE tags (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  person_id uuid NOT NULL,
  date date NOT NULL,
  place integer NOT NULL,
  app_id uuid,
  imported boolean NOT NULL DEFAULT false,
  name text NOT NULL,
  name_key text NOT NULL,
  present boolean NOT NULL,
  UNIQUE (person_id, date, place),
  -- Each writer has a row of its own, so none can overwrite another's.
  UNIQUE NULLS NOT DISTINCT (person_id, date, name_key, app_id)
);

CREATE TABLE idempotency_keys (
  person_id uuid NOT NULL,
  app_id uuid,
  key_hash bytea NOT NULL,
  request_hash bytea NOT NULL,
  record_id uuid NOT NULL,
  UNIQUE NULLS NOT DISTINCT (person_id, key_hash, app_id)
);

-- An undone import keeps its row, so that a hand-over which was still on its way adds nothing.
CREATE TABLE imports (
  person_id uuid NOT NULL,
  id uuid NOT NULL,
  counts jsonb NOT NULL,
  PRIMARY KEY (person_id, id)
);

CREATE TABLE supplies (
  person_id uuid NOT NULL,
  import_id uuid NOT NULL,
  record_id uuid NOT NULL,
  -- What this import said of a tag.
  present boolean,
  PRIMARY KEY (person_id, import_id, record_id)
);
CREATE INDEX ON supplies (record_id);

CREATE TABLE gateway.access_log (
  person_id uuid NOT NULL REFERENCES consent.people ON DELETE CASCADE,
  at timestamptz NOT NULL,
  id bigint GENERATED ALWAYS AS IDENTITY,
  -- No foreign key: deleting an app must not wipe the record of what it read.
  app_id uuid NOT NULL,
  agent text,
  method text NOT NULL,
  path text NOT NULL,
  scopes text[] NOT NULL,
  status smallint NOT NULL,
  PRIMARY KEY (person_id, at, id)
);
CREATE INDEX ON gateway.access_log (app_id) WHERE agent IS NOT NULL;

CREATE TABLE gateway.invitations (
  hash bytea PRIMARY KEY,
  invited_by uuid NOT NULL REFERENCES consent.people ON DELETE CASCADE,
  expires_at timestamptz NOT NULL
);

-- The OAuth server's short-lived state: requests that wait for an answer, and client assertions already seen.
CREATE TABLE gateway.oauth_records (
  hash bytea PRIMARY KEY,
  person_id uuid REFERENCES consent.people ON DELETE CASCADE,
  -- Text, because jsonb cannot hold every string that a client may send.
  payload text NOT NULL,
  expires_at timestamptz NOT NULL
);
CREATE INDEX ON gateway.oauth_records (expires_at);

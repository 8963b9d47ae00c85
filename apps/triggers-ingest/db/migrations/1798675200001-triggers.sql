CREATE TABLE triggers (
  id uuid PRIMARY KEY,
  app_id uuid NOT NULL,
  agent_id uuid NOT NULL,
  kind text NOT NULL CHECK (kind IN ('webhook', 'event', 'schedule')),
  enabled boolean NOT NULL,
  -- New at each change, so that a write to the ledger can tell a stale cache.
  revision uuid NOT NULL,
  -- The id by which the app knows the person.
  person uuid,
  person_from text,
  accept_v1 boolean CHECK ((accept_v1 IS NOT NULL) = (kind = 'webhook')),
  on_event text CHECK ((on_event IS NOT NULL) = (kind = 'event')),
  cron text CHECK ((cron IS NOT NULL) = (kind = 'schedule')),
  -- A schedule has dealt with every time up to this one.
  checked_at timestamptz,
  created_at timestamptz NOT NULL,
  -- A deleted trigger stays as long as its payloads do, since queued runs still need both.
  deleted_at timestamptz
);
CREATE INDEX ON triggers (app_id, agent_id, created_at);

CREATE TABLE secrets (
  id uuid PRIMARY KEY,
  trigger_id uuid NOT NULL REFERENCES triggers ON DELETE CASCADE,
  app_id uuid NOT NULL,
  sealed_secret text NOT NULL,
  -- Null for the current secret.
  expires_at timestamptz
);
-- A trigger has at most a current secret and a previous one.
CREATE UNIQUE INDEX ON secrets (trigger_id, (expires_at IS NULL));

-- How far a schedule has come on each person's own clock.
CREATE TABLE schedule_marks (
  trigger_id uuid NOT NULL REFERENCES triggers ON DELETE CASCADE,
  grant_id uuid NOT NULL,
  app_id uuid NOT NULL,
  person_id uuid NOT NULL,
  through timestamp NOT NULL,
  PRIMARY KEY (trigger_id, grant_id)
);
CREATE INDEX ON schedule_marks (person_id);

-- Kept for a day, to refuse a trigger that was being made while its agent was deleted.
CREATE TABLE deleted_agents (
  agent_id uuid PRIMARY KEY,
  app_id uuid NOT NULL,
  deleted_at timestamptz NOT NULL DEFAULT now()
);

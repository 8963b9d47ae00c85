-- A run's outline. It holds nothing that was sent or read, and outlives what was.
CREATE TABLE runs (
  id uuid PRIMARY KEY,
  position bigint GENERATED ALWAYS AS IDENTITY,
  app_id uuid NOT NULL,
  agent_id uuid NOT NULL,
  kind text NOT NULL,
  trigger_id uuid,
  delivery_id text,
  content_type text,
  -- The agent's definition when the run was queued. Null once the run is erased.
  definition text,
  -- Who it acts for. All three are cleared when the person disconnects.
  subject uuid,
  person_id uuid,
  grant_id uuid,
  -- The scopes whose data it has read.
  scopes text[] NOT NULL,
  status text NOT NULL CHECK (status IN ('queued', 'running', 'succeeded', 'failed', 'cancelled')),
  -- Grows with each retry, so that a job from before it does nothing.
  attempt integer NOT NULL DEFAULT 1,
  steps jsonb NOT NULL DEFAULT '[]',
  error_code text,
  erased text CHECK (erased IN ('disconnected', 'expired')),
  created_at timestamptz NOT NULL,
  started_at timestamptz,
  finished_at timestamptz,
  FOREIGN KEY (agent_id, app_id) REFERENCES agents (id, app_id) ON DELETE CASCADE
);
CREATE INDEX ON runs (agent_id, position);
CREATE INDEX ON runs (person_id) WHERE person_id IS NOT NULL;
CREATE INDEX ON runs (created_at) WHERE erased IS NULL;

-- What a run was sent, and what it read and made: its payload, each step's input and output, and its result.
CREATE TABLE run_contents (
  run_id uuid NOT NULL REFERENCES runs ON DELETE CASCADE,
  part text NOT NULL,
  app_id uuid NOT NULL,
  -- Kept equal to the run's own, so that a policy can hide the row once one of them is withdrawn.
  grant_id uuid,
  scopes text[] NOT NULL,
  bytes bytea NOT NULL,
  PRIMARY KEY (run_id, part)
);

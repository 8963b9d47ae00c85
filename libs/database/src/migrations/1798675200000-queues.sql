-- The first migration of every service, run in that service's schema.

CREATE TABLE outbox (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  topic text NOT NULL,
  key text NOT NULL,
  data jsonb NOT NULL,
  trace text NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  -- Set on the first row of the batch that a relay is publishing.
  leased_until timestamptz
);
CREATE INDEX ON outbox (leased_until) WHERE leased_until IS NOT NULL;

CREATE TABLE jobs (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  kind text NOT NULL,
  -- Workers are shared fairly between tenants.
  tenant text NOT NULL,
  -- At most lane_limit jobs of a lane run at once, and a limit of 1 keeps their order.
  lane text NOT NULL,
  lane_limit integer NOT NULL CHECK (lane_limit > 0),
  recurring boolean NOT NULL DEFAULT false,
  data jsonb NOT NULL,
  trace text NOT NULL,
  due_at timestamptz NOT NULL DEFAULT now(),
  leased_until timestamptz,
  -- Grows with each claim, so a worker that lost its lease can no longer write.
  fence integer NOT NULL DEFAULT 0,
  failures integer NOT NULL DEFAULT 0
);
CREATE INDEX ON jobs (kind, lane, id);
CREATE INDEX ON jobs (kind) WHERE leased_until IS NOT NULL;
CREATE UNIQUE INDEX ON jobs (kind) WHERE recurring;

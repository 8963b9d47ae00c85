CREATE TABLE agents (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  app_id uuid NOT NULL,
  name text NOT NULL,
  concurrency integer NOT NULL,
  -- JSON as text, which unlike jsonb keeps the order of keys and can hold any escape.
  definition text NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  updated_at timestamptz(3) NOT NULL DEFAULT now(),
  UNIQUE (id, app_id)
);
CREATE INDEX ON agents (app_id, created_at, id);

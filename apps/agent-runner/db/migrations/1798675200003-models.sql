CREATE TABLE models (
  id uuid PRIMARY KEY,
  name text NOT NULL UNIQUE,
  api text NOT NULL CHECK (api IN ('openai', 'anthropic')),
  base_url text NOT NULL,
  -- What the provider calls it.
  provider_model text NOT NULL,
  -- Who receives the prompts, as the consent page names them. Null for a model that the operator runs.
  provider text,
  sealed_key text
);

CREATE TABLE model_allowances (
  app_id uuid NOT NULL,
  model_id uuid NOT NULL REFERENCES models ON DELETE CASCADE,
  monthly_tokens bigint NOT NULL,
  -- The first day, in UTC, of the month that used_tokens counts.
  month date,
  used_tokens bigint NOT NULL DEFAULT 0,
  PRIMARY KEY (app_id, model_id)
);

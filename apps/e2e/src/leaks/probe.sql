CREATE SCHEMA probe;

-- Runs a statement as a role that was handed some settings, takes it back, and returns how many rows it reached.
CREATE FUNCTION probe.attempt(who text, settings jsonb, statement text) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE reached bigint;
BEGIN
  PERFORM set_config(key, value, true) FROM jsonb_each_text(settings);
  -- Turns foreign keys off, so that a delete neither cascades nor is held back.
  PERFORM set_config('session_replication_role', 'replica', true);
  PERFORM set_config('role', who, true);
  EXECUTE statement;
  GET DIAGNOSTICS reached = ROW_COUNT;
  RAISE SQLSTATE 'KL000';
EXCEPTION
  WHEN SQLSTATE 'KL000' THEN RETURN reached;
  WHEN insufficient_privilege THEN RETURN 0;
  -- Policies come before constraints, so the row was let in.
  WHEN unique_violation THEN RETURN 1;
END $$;

CREATE FUNCTION probe.count(query text) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE reached bigint;
BEGIN
  EXECUTE query;
  GET DIAGNOSTICS reached = ROW_COUNT;
  RETURN reached;
END $$;

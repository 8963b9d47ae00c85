-- Rendered from libs/scopes by `npm run access`.

DO $$ DECLARE p record; BEGIN
  FOR p IN SELECT * FROM pg_policies WHERE schemaname = 'triggers' LOOP
    EXECUTE format('DROP POLICY %I ON %I.%I', p.policyname, p.schemaname, p.tablename);
  END LOOP;
END $$;
REVOKE ALL ON ALL TABLES IN SCHEMA triggers FROM keely_triggers_ingest, keely_triggers_ingest_worker, keely_triggers_ingest_system;
REVOKE ALL ON ALL FUNCTIONS IN SCHEMA triggers FROM keely_triggers_ingest, keely_triggers_ingest_worker, keely_triggers_ingest_system;
GRANT USAGE ON SCHEMA triggers TO keely_triggers_ingest, keely_triggers_ingest_worker, keely_triggers_ingest_system;

ALTER TABLE triggers.outbox ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
GRANT INSERT ON triggers.outbox TO keely_triggers_ingest;
GRANT INSERT ON triggers.outbox TO keely_triggers_ingest_worker;
GRANT SELECT, INSERT, UPDATE, DELETE ON triggers.outbox TO keely_triggers_ingest_system;
CREATE POLICY owner ON triggers.outbox FOR ALL TO keely_triggers_ingest_owner USING (true) WITH CHECK (true);
CREATE POLICY caller_insert_1 ON triggers.outbox FOR INSERT TO keely_triggers_ingest WITH CHECK (true);
CREATE POLICY worker_insert_1 ON triggers.outbox FOR INSERT TO keely_triggers_ingest_worker WITH CHECK (true);
CREATE POLICY system_select_1 ON triggers.outbox FOR SELECT TO keely_triggers_ingest_system USING (true);
CREATE POLICY system_insert_1 ON triggers.outbox FOR INSERT TO keely_triggers_ingest_system WITH CHECK (true);
CREATE POLICY system_update_1 ON triggers.outbox FOR UPDATE TO keely_triggers_ingest_system USING (true) WITH CHECK (true);
CREATE POLICY system_delete_1 ON triggers.outbox FOR DELETE TO keely_triggers_ingest_system USING (true);

ALTER TABLE triggers.jobs ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
GRANT INSERT ON triggers.jobs TO keely_triggers_ingest;
GRANT SELECT, INSERT, UPDATE, DELETE ON triggers.jobs TO keely_triggers_ingest_worker;
GRANT SELECT, INSERT, UPDATE, DELETE ON triggers.jobs TO keely_triggers_ingest_system;
CREATE POLICY owner ON triggers.jobs FOR ALL TO keely_triggers_ingest_owner USING (true) WITH CHECK (true);
CREATE POLICY caller_insert_1 ON triggers.jobs FOR INSERT TO keely_triggers_ingest WITH CHECK (true);
CREATE POLICY worker_select_1 ON triggers.jobs FOR SELECT TO keely_triggers_ingest_worker USING (true);
CREATE POLICY worker_insert_1 ON triggers.jobs FOR INSERT TO keely_triggers_ingest_worker WITH CHECK (true);
CREATE POLICY worker_update_1 ON triggers.jobs FOR UPDATE TO keely_triggers_ingest_worker USING (true) WITH CHECK (true);
CREATE POLICY worker_delete_1 ON triggers.jobs FOR DELETE TO keely_triggers_ingest_worker USING (true);
CREATE POLICY system_select_1 ON triggers.jobs FOR SELECT TO keely_triggers_ingest_system USING (true);
CREATE POLICY system_insert_1 ON triggers.jobs FOR INSERT TO keely_triggers_ingest_system WITH CHECK (true);
CREATE POLICY system_update_1 ON triggers.jobs FOR UPDATE TO keely_triggers_ingest_system USING (true) WITH CHECK (true);
CREATE POLICY system_delete_1 ON triggers.jobs FOR DELETE TO keely_triggers_ingest_system USING (true);

ALTER TABLE triggers.migrations ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
GRANT SELECT ON triggers.migrations TO keely_triggers_ingest_system;
CREATE POLICY owner ON triggers.migrations FOR ALL TO keely_triggers_ingest_owner USING (true) WITH CHECK (true);
CREATE POLICY system_select_1 ON triggers.migrations FOR SELECT TO keely_triggers_ingest_system USING (true);

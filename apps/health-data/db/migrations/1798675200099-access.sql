-- Rendered from libs/scopes by `npm run access`.

DO $$ DECLARE p record; BEGIN
  FOR p IN SELECT * FROM pg_policies WHERE schemaname = 'health' LOOP
    EXECUTE format('DROP POLICY %I ON %I.%I', p.policyname, p.schemaname, p.tablename);
  END LOOP;
END $$;
REVOKE ALL ON ALL TABLES IN SCHEMA health FROM keely_health_data, keely_health_data_worker, keely_health_data_system;
REVOKE ALL ON ALL FUNCTIONS IN SCHEMA health FROM keely_health_data, keely_health_data_worker, keely_health_data_system;
GRANT USAGE ON SCHEMA health TO keely_health_data, keely_health_data_worker, keely_health_data_system;

ALTER TABLE health.outbox ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
GRANT INSERT ON health.outbox TO keely_health_data;
GRANT INSERT ON health.outbox TO keely_health_data_worker;
GRANT SELECT, INSERT, UPDATE, DELETE ON health.outbox TO keely_health_data_system;
CREATE POLICY owner ON health.outbox FOR ALL TO keely_health_data_owner USING (true) WITH CHECK (true);
CREATE POLICY caller_insert_1 ON health.outbox FOR INSERT TO keely_health_data WITH CHECK (true);
CREATE POLICY worker_insert_1 ON health.outbox FOR INSERT TO keely_health_data_worker WITH CHECK (true);
CREATE POLICY system_select_1 ON health.outbox FOR SELECT TO keely_health_data_system USING (true);
CREATE POLICY system_insert_1 ON health.outbox FOR INSERT TO keely_health_data_system WITH CHECK (true);
CREATE POLICY system_update_1 ON health.outbox FOR UPDATE TO keely_health_data_system USING (true) WITH CHECK (true);
CREATE POLICY system_delete_1 ON health.outbox FOR DELETE TO keely_health_data_system USING (true);

ALTER TABLE health.jobs ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
GRANT INSERT ON health.jobs TO keely_health_data;
GRANT SELECT, INSERT, UPDATE, DELETE ON health.jobs TO keely_health_data_worker;
GRANT SELECT, INSERT, UPDATE, DELETE ON health.jobs TO keely_health_data_system;
CREATE POLICY owner ON health.jobs FOR ALL TO keely_health_data_owner USING (true) WITH CHECK (true);
CREATE POLICY caller_insert_1 ON health.jobs FOR INSERT TO keely_health_data WITH CHECK (true);
CREATE POLICY worker_select_1 ON health.jobs FOR SELECT TO keely_health_data_worker USING (true);
CREATE POLICY worker_insert_1 ON health.jobs FOR INSERT TO keely_health_data_worker WITH CHECK (true);
CREATE POLICY worker_update_1 ON health.jobs FOR UPDATE TO keely_health_data_worker USING (true) WITH CHECK (true);
CREATE POLICY worker_delete_1 ON health.jobs FOR DELETE TO keely_health_data_worker USING (true);
CREATE POLICY system_select_1 ON health.jobs FOR SELECT TO keely_health_data_system USING (true);
CREATE POLICY system_insert_1 ON health.jobs FOR INSERT TO keely_health_data_system WITH CHECK (true);
CREATE POLICY system_update_1 ON health.jobs FOR UPDATE TO keely_health_data_system USING (true) WITH CHECK (true);
CREATE POLICY system_delete_1 ON health.jobs FOR DELETE TO keely_health_data_system USING (true);

ALTER TABLE health.migrations ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
GRANT SELECT ON health.migrations TO keely_health_data_system;
CREATE POLICY owner ON health.migrations FOR ALL TO keely_health_data_owner USING (true) WITH CHECK (true);
CREATE POLICY system_select_1 ON health.migrations FOR SELECT TO keely_health_data_system USING (true);

ALTER TABLE health.feed ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
GRANT SELECT ON health.feed TO keely_health_data;
GRANT SELECT, INSERT, UPDATE, DELETE ON health.feed TO keely_health_data_worker;
CREATE POLICY owner ON health.feed FOR ALL TO keely_health_data_owner USING (true) WITH CHECK (true);
CREATE POLICY caller_select_1 ON health.feed FOR SELECT TO keely_health_data USING (((person_id = ( SELECT consent.person_for('nights'::text) AS person_for)) AND (kind = 'nights'::text)));
CREATE POLICY caller_select_2 ON health.feed FOR SELECT TO keely_health_data USING (((person_id = ( SELECT consent.person_for('days'::text) AS person_for)) AND (kind = 'days'::text)));
CREATE POLICY caller_select_3 ON health.feed FOR SELECT TO keely_health_data USING (((person_id = ( SELECT consent.person_for('workouts'::text) AS person_for)) AND (kind = 'workouts'::text)));
CREATE POLICY worker_select_1 ON health.feed FOR SELECT TO keely_health_data_worker USING ((person_id = ( SELECT consent.worker_person() AS worker_person)));
CREATE POLICY worker_insert_1 ON health.feed FOR INSERT TO keely_health_data_worker WITH CHECK ((person_id = ( SELECT consent.worker_person() AS worker_person)));
CREATE POLICY worker_update_1 ON health.feed FOR UPDATE TO keely_health_data_worker USING ((person_id = ( SELECT consent.worker_person() AS worker_person))) WITH CHECK ((person_id = ( SELECT consent.worker_person() AS worker_person)));
CREATE POLICY worker_delete_1 ON health.feed FOR DELETE TO keely_health_data_worker USING ((person_id = ( SELECT consent.worker_person() AS worker_person)));

ALTER TABLE health.feed_heads ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
GRANT SELECT ON health.feed_heads TO keely_health_data;
GRANT SELECT, INSERT, UPDATE, DELETE ON health.feed_heads TO keely_health_data_worker;
CREATE POLICY owner ON health.feed_heads FOR ALL TO keely_health_data_owner USING (true) WITH CHECK (true);
CREATE POLICY caller_select_1 ON health.feed_heads FOR SELECT TO keely_health_data USING (((person_id = ( SELECT consent.person_for('nights'::text) AS person_for)) AND (kind = 'nights'::text)));
CREATE POLICY caller_select_2 ON health.feed_heads FOR SELECT TO keely_health_data USING (((person_id = ( SELECT consent.person_for('days'::text) AS person_for)) AND (kind = 'days'::text)));
CREATE POLICY caller_select_3 ON health.feed_heads FOR SELECT TO keely_health_data USING (((person_id = ( SELECT consent.person_for('workouts'::text) AS person_for)) AND (kind = 'workouts'::text)));
CREATE POLICY worker_select_1 ON health.feed_heads FOR SELECT TO keely_health_data_worker USING ((person_id = ( SELECT consent.worker_person() AS worker_person)));
CREATE POLICY worker_insert_1 ON health.feed_heads FOR INSERT TO keely_health_data_worker WITH CHECK ((person_id = ( SELECT consent.worker_person() AS worker_person)));
CREATE POLICY worker_update_1 ON health.feed_heads FOR UPDATE TO keely_health_data_worker USING ((person_id = ( SELECT consent.worker_person() AS worker_person))) WITH CHECK ((person_id = ( SELECT consent.worker_person() AS worker_person)));
CREATE POLICY worker_delete_1 ON health.feed_heads FOR DELETE TO keely_health_data_worker USING ((person_id = ( SELECT consent.worker_person() AS worker_person)));

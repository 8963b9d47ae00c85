-- Rendered from libs/scopes by `npm run access`.

DO $$ DECLARE p record; BEGIN
  FOR p IN SELECT * FROM pg_policies WHERE schemaname = 'journal' LOOP
    EXECUTE format('DROP POLICY %I ON %I.%I', p.policyname, p.schemaname, p.tablename);
  END LOOP;
END $$;
REVOKE ALL ON ALL TABLES IN SCHEMA journal FROM keely_journal, keely_journal_worker, keely_journal_system;
REVOKE ALL ON ALL FUNCTIONS IN SCHEMA journal FROM keely_journal, keely_journal_worker, keely_journal_system;
GRANT USAGE ON SCHEMA journal TO keely_journal, keely_journal_worker, keely_journal_system;

ALTER TABLE journal.outbox ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
GRANT INSERT ON journal.outbox TO keely_journal;
GRANT INSERT ON journal.outbox TO keely_journal_worker;
GRANT SELECT, INSERT, UPDATE, DELETE ON journal.outbox TO keely_journal_system;
CREATE POLICY owner ON journal.outbox FOR ALL TO keely_journal_owner USING (true) WITH CHECK (true);
CREATE POLICY caller_insert_1 ON journal.outbox FOR INSERT TO keely_journal WITH CHECK (true);
CREATE POLICY worker_insert_1 ON journal.outbox FOR INSERT TO keely_journal_worker WITH CHECK (true);
CREATE POLICY system_select_1 ON journal.outbox FOR SELECT TO keely_journal_system USING (true);
CREATE POLICY system_insert_1 ON journal.outbox FOR INSERT TO keely_journal_system WITH CHECK (true);
CREATE POLICY system_update_1 ON journal.outbox FOR UPDATE TO keely_journal_system USING (true) WITH CHECK (true);
CREATE POLICY system_delete_1 ON journal.outbox FOR DELETE TO keely_journal_system USING (true);

ALTER TABLE journal.jobs ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
GRANT INSERT ON journal.jobs TO keely_journal;
GRANT SELECT, INSERT, UPDATE, DELETE ON journal.jobs TO keely_journal_worker;
GRANT SELECT, INSERT, UPDATE, DELETE ON journal.jobs TO keely_journal_system;
CREATE POLICY owner ON journal.jobs FOR ALL TO keely_journal_owner USING (true) WITH CHECK (true);
CREATE POLICY caller_insert_1 ON journal.jobs FOR INSERT TO keely_journal WITH CHECK (true);
CREATE POLICY worker_select_1 ON journal.jobs FOR SELECT TO keely_journal_worker USING (true);
CREATE POLICY worker_insert_1 ON journal.jobs FOR INSERT TO keely_journal_worker WITH CHECK (true);
CREATE POLICY worker_update_1 ON journal.jobs FOR UPDATE TO keely_journal_worker USING (true) WITH CHECK (true);
CREATE POLICY worker_delete_1 ON journal.jobs FOR DELETE TO keely_journal_worker USING (true);
CREATE POLICY system_select_1 ON journal.jobs FOR SELECT TO keely_journal_system USING (true);
CREATE POLICY system_insert_1 ON journal.jobs FOR INSERT TO keely_journal_system WITH CHECK (true);
CREATE POLICY system_update_1 ON journal.jobs FOR UPDATE TO keely_journal_system USING (true) WITH CHECK (true);
CREATE POLICY system_delete_1 ON journal.jobs FOR DELETE TO keely_journal_system USING (true);

ALTER TABLE journal.migrations ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
GRANT SELECT ON journal.migrations TO keely_journal_system;
CREATE POLICY owner ON journal.migrations FOR ALL TO keely_journal_owner USING (true) WITH CHECK (true);
CREATE POLICY system_select_1 ON journal.migrations FOR SELECT TO keely_journal_system USING (true);

ALTER TABLE journal.feed ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
GRANT SELECT ON journal.feed TO keely_journal;
GRANT SELECT, INSERT, UPDATE, DELETE ON journal.feed TO keely_journal_worker;
CREATE POLICY owner ON journal.feed FOR ALL TO keely_journal_owner USING (true) WITH CHECK (true);
CREATE POLICY caller_select_1 ON journal.feed FOR SELECT TO keely_journal USING (((person_id = ( SELECT consent.person_for('journal'::text) AS person_for)) AND (kind = 'journal_entries'::text)));
CREATE POLICY caller_select_2 ON journal.feed FOR SELECT TO keely_journal USING (((person_id = ( SELECT consent.person_for('journal'::text) AS person_for)) AND (kind = 'journal_tags'::text)));
CREATE POLICY worker_select_1 ON journal.feed FOR SELECT TO keely_journal_worker USING ((person_id = ( SELECT consent.worker_person() AS worker_person)));
CREATE POLICY worker_insert_1 ON journal.feed FOR INSERT TO keely_journal_worker WITH CHECK ((person_id = ( SELECT consent.worker_person() AS worker_person)));
CREATE POLICY worker_update_1 ON journal.feed FOR UPDATE TO keely_journal_worker USING ((person_id = ( SELECT consent.worker_person() AS worker_person))) WITH CHECK ((person_id = ( SELECT consent.worker_person() AS worker_person)));
CREATE POLICY worker_delete_1 ON journal.feed FOR DELETE TO keely_journal_worker USING ((person_id = ( SELECT consent.worker_person() AS worker_person)));

ALTER TABLE journal.feed_heads ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
GRANT SELECT ON journal.feed_heads TO keely_journal;
GRANT SELECT, INSERT, UPDATE, DELETE ON journal.feed_heads TO keely_journal_worker;
CREATE POLICY owner ON journal.feed_heads FOR ALL TO keely_journal_owner USING (true) WITH CHECK (true);
CREATE POLICY caller_select_1 ON journal.feed_heads FOR SELECT TO keely_journal USING (((person_id = ( SELECT consent.person_for('journal'::text) AS person_for)) AND (kind = 'journal_entries'::text)));
CREATE POLICY caller_select_2 ON journal.feed_heads FOR SELECT TO keely_journal USING (((person_id = ( SELECT consent.person_for('journal'::text) AS person_for)) AND (kind = 'journal_tags'::text)));
CREATE POLICY worker_select_1 ON journal.feed_heads FOR SELECT TO keely_journal_worker USING ((person_id = ( SELECT consent.worker_person() AS worker_person)));
CREATE POLICY worker_insert_1 ON journal.feed_heads FOR INSERT TO keely_journal_worker WITH CHECK ((person_id = ( SELECT consent.worker_person() AS worker_person)));
CREATE POLICY worker_update_1 ON journal.feed_heads FOR UPDATE TO keely_journal_worker USING ((person_id = ( SELECT consent.worker_person() AS worker_person))) WITH CHECK ((person_id = ( SELECT consent.worker_person() AS worker_person)));
CREATE POLICY worker_delete_1 ON journal.feed_heads FOR DELETE TO keely_journal_worker USING ((person_id = ( SELECT consent.worker_person() AS worker_person)));

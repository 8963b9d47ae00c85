// The same answer from the same table, as an ordinary server would make it: one prepared query, whose rows pg parses
// and Fastify serialises. The caller says whose nights they want. There is no token, row security, limit or log.
import Fastify from 'fastify';
import pg from 'pg';

const NIGHTS = {
  name: 'nights',
  text: 'SELECT body FROM health.nights WHERE person_id = $1 ORDER BY date DESC LIMIT 31',
};

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 10 });
const server = Fastify();
server.get('/v1/nights', async ({ headers }) => {
  const { rows } = await pool.query({ ...NIGHTS, values: [headers['x-person']] });
  const data = rows.slice(0, 30).map(({ body }) => body);
  return { data, next_cursor: rows.length > 30 ? Buffer.from(data.at(-1).date).toString('base64url') : null };
});
await server.listen({ port: Number(process.env.PORT), host: '127.0.0.1' });

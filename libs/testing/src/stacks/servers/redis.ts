import { join } from 'node:path';
import { acceptsConnections, freePort, Program, type Env } from '../program.js';
import { pathOf } from './programs.js';
import type { Server, ServerOptions } from './server.js';

export async function createRedis({
  folder,
  password,
  certificate,
}: ServerOptions): Promise<{ server: Server; env: Env }> {
  const port = await freePort();
  const listen = certificate
    ? {
        port: 0,
        'tls-port': port,
        'tls-cert-file': certificate.certFile,
        'tls-key-file': certificate.keyFile,
        'tls-auth-clients': 'no',
      }
    : { port };
  const settings = Object.entries({ ...listen, bind: '127.0.0.1', requirepass: password, save: '', dir: folder });
  const command = [pathOf('redis-server'), ...settings.flatMap(([name, value]) => [`--${name}`, String(value)])];
  return {
    server: new Program(command, {}, join(folder, 'redis.log'), acceptsConnections(port)),
    env: { REDIS_URL: `${certificate ? 'rediss' : 'redis'}://default:${password}@127.0.0.1:${port}` },
  };
}

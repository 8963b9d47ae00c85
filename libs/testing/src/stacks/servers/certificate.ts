import { join } from 'node:path';
import { pathOf, run } from './programs.js';

export interface Certificate {
  certFile: string;
  keyFile: string;
}

/** A self-signed certificate for this machine's loopback address, and so its own authority. */
export async function makeCertificate(folder: string): Promise<Certificate> {
  const [certFile, keyFile] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
  await run(pathOf('openssl'), [
    ...['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-days', '2', '-subj', '/CN=localhost'],
    ...['-addext', 'subjectAltName=DNS:localhost,IP:127.0.0.1', '-keyout', keyFile, '-out', certFile],
  ]);
  return { certFile, keyFile };
}

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { folder } from '../folders.ts';

/** A self-signed certificate for loopback, and the connection setting that trusts it. */
export function newCertificate() {
  const home = folder();
  const [file, key] = [`${home}/certificate`, `${home}/key`];
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test'.split(' ');
  const name = ['-addext', 'subjectAltName=IP:127.0.0.1'];
  execFileSync('openssl', [...request, ...name, '-keyout', key, '-out', file], { stdio: 'ignore' });
  return { file, key, setting: `ca=${encodeURIComponent(readFileSync(file, 'utf8'))}` };
}

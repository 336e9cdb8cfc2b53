import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { folder } from '../folders.ts';
import { freePort, locate } from '../programs.ts';
import { newCertificate } from './certificate.ts';
import { startDaemon } from './daemon.ts';

/** vsftpd as the current user. Its anonymous login can have a password, so it needs no account. */
export async function startFtp({ secure = false, config = [] as string[] } = {}) {
  const [home, port, password] = [folder(), await freePort(), randomUUID()];
  writeFileSync(`${home}/passwords`, `${password}\n`);
  const lines = [
    ...['listen', 'run_as_launching_user', 'anonymous_enable', 'secure_email_list_enable'],
    ...['write_enable', 'anon_upload_enable', 'anon_mkdir_write_enable', 'anon_other_write_enable'],
  ].map((name) => `${name}=YES`);
  lines.push(
    'listen_address=127.0.0.1',
    `listen_port=${port}`,
    `email_password_file=${home}/passwords`,
    `anon_root=${home}`,
    'anon_umask=022',
    'anon_world_readable_only=NO',
    'delay_failed_login=0',
    'seccomp_sandbox=NO',
    'isolate=NO',
    'isolate_network=NO',
  );
  let query = '';
  if (secure) {
    const certificate = newCertificate();
    const switches = [
      'ssl_enable',
      'allow_anon_ssl',
      'force_anon_logins_ssl',
      'force_anon_data_ssl',
    ];
    lines.push(...switches.map((name) => `${name}=YES`));
    lines.push(`rsa_cert_file=${certificate.file}`, `rsa_private_key_file=${certificate.key}`);
    query = `?${certificate.setting}`;
  }
  writeFileSync(`${home}/config`, [...lines, ...config, ''].join('\n'));
  const stop = await startDaemon(locate('vsftpd')!, [`${home}/config`], port);
  const scheme = secure ? 'ftps' : 'ftp';
  return {
    port,
    home,
    password,
    stop,
    url: (path: string) => `${scheme}://anonymous:${password}@127.0.0.1:${port}${path}${query}`,
  };
}

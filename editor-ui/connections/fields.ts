/** By the names of `Field`s. What is not a part of the URL's own is a setting after its `?`. */
export type Entries = Record<string, string>;

export interface Field {
  name: string;
  label: string;
  description?: string;
  placeholder?: string;
  required?: boolean;
  secret?: boolean;
  /** For a key or a certificate. */
  multiline?: boolean;
  /** Labels by value. The empty value is the default. */
  choices?: Record<string, string>;
  /** Of the form's six columns; all unless given. */
  span?: number;
  /** Under "More settings". */
  rare?: boolean;
  when?(entries: Entries): boolean;
}

const user: Field = { name: 'user', label: 'User', span: 3 };
const password: Field = { name: 'password', label: 'Password', secret: true, span: 3 };

function address(port: string): Field[] {
  return [
    { name: 'host', label: 'Host', required: true, span: 4 },
    { name: 'port', label: 'Port', placeholder: port, span: 2 },
  ];
}

function seconds(name: string, label: string, placeholder: string): Field {
  return { name, label: `${label}, in seconds`, placeholder, span: 3, rare: true };
}

function certificate(name: string): Field {
  const description = 'In PEM form. It is trusted in place of the usual authorities.';
  return { name, label: 'Certificate authority', description, multiline: true, rare: true };
}

const timeout = seconds('timeoutSeconds', 'Longest silence', '30');

const remoteFolder: Field = {
  name: 'path',
  label: 'Folder',
  description:
    'Scripts can’t leave it. With no slash in front, it is below the login’s own folder.',
  placeholder: 'The login’s own folder',
};

export function databaseFields(port: string): Field[] {
  const choices = {
    '': 'Verified, unless the host is this machine',
    'verify-full': 'Verified',
    'verify-ca': 'Verified, but for the host name',
    'no-verify': 'Encrypted, not verified',
    disable: 'None',
  };
  return [
    ...address(port),
    { name: 'path', label: 'Database', required: true },
    user,
    password,
    { name: 'sslmode', label: 'TLS', choices },
    certificate('sslrootcert'),
    seconds('connect_timeout', 'Wait to connect', '15'),
    seconds('lock_timeout', 'Wait for a lock', '600'),
  ];
}

export function localFields(label: string, placeholder: string, description: string): Field[] {
  return [{ name: 'path', label, placeholder, description, required: true }];
}

const usesKey = ({ login }: Entries): boolean => login === 'key';

export const sftpFields: Field[] = [
  ...address('22'),
  { ...user, required: true },
  { name: 'login', label: 'Log in with', choices: { '': 'A password', key: 'A key' }, span: 3 },
  { ...password, span: 6, when: (entries) => !usesKey(entries) },
  {
    name: 'privateKey',
    label: 'Private key',
    description: 'Its text, in OpenSSH or PEM form.',
    secret: true,
    multiline: true,
    when: usesKey,
  },
  { name: 'passphrase', label: 'Passphrase', secret: true, when: usesKey },
  remoteFolder,
  {
    name: 'hostKey',
    label: 'Host key',
    description: 'Without one, the key seen first is remembered and a changed one is refused.',
    placeholder: 'SHA256:…',
    rare: true,
  },
  timeout,
];

export const ftpFields: Field[] = [
  ...address('21'),
  { ...user, placeholder: 'anonymous' },
  password,
  remoteFolder,
  timeout,
];

export const ftpsFields: Field[] = [
  ...address('21, or 990 if implicit'),
  { ...user, placeholder: 'anonymous' },
  password,
  remoteFolder,
  { name: 'tls', label: 'TLS', choices: { '': 'Explicit', implicit: 'Implicit' } },
  certificate('ca'),
  timeout,
];

const hasOwnKey = ({ credentials }: Entries): boolean => !credentials;

export const s3Fields: Field[] = [
  { name: 'host', label: 'Bucket', required: true, span: 4 },
  { name: 'region', label: 'Region', placeholder: 'us-east-1', span: 2 },
  { name: 'path', label: 'Prefix', placeholder: 'The whole bucket' },
  {
    name: 'credentials',
    label: 'Credentials',
    choices: { '': 'An access key', machine: 'The role of the machine that Millrace runs on' },
  },
  { ...user, label: 'Access key ID', required: true, when: hasOwnKey },
  { ...password, label: 'Secret access key', when: hasOwnKey },
  {
    name: 'endpoint',
    label: 'Endpoint',
    description: 'Only for a compatible server, such as MinIO.',
    placeholder: 'https://…',
  },
  { name: 'sessionToken', label: 'Session token', secret: true, rare: true, when: hasOwnKey },
  {
    name: 'pathStyle',
    label: 'The bucket goes in',
    choices: { '': 'The path if there is an endpoint', true: 'The path', false: 'The host name' },
    span: 3,
    rare: true,
  },
  timeout,
  certificate('ca'),
];

import {
  IconBucket,
  IconDatabase,
  IconFileDatabase,
  IconFolder,
  IconServer,
  type Icon,
} from '@tabler/icons-react';
import type { Connection } from '../../server/api-types.ts';
import {
  databaseFields,
  ftpFields,
  ftpsFields,
  localFields,
  s3Fields,
  sftpFields,
  type Field,
} from './fields.ts';

export type Kind = Connection['kind'];

interface KindLook {
  label: string;
  icon: Icon;
  fields: Field[];
}

export const kinds: Record<Kind, KindLook> = {
  mysql: { label: 'MySQL', icon: IconDatabase, fields: databaseFields('3306') },
  postgres: {
    label: 'PostgreSQL',
    icon: IconDatabase,
    fields: databaseFields('5432'),
  },
  sqlite: {
    label: 'SQLite',
    icon: IconFileDatabase,
    fields: localFields(
      'File',
      '/srv/data/warehouse.db',
      'On the server, in a folder that its users are granted. The first write creates it.',
    ),
  },
  folder: {
    label: 'Folder',
    icon: IconFolder,
    fields: localFields('Folder', '/srv/drop', 'Its whole path on the server.'),
  },
  sftp: { label: 'SFTP', icon: IconServer, fields: sftpFields },
  ftp: { label: 'FTP', icon: IconServer, fields: ftpFields },
  ftps: { label: 'FTPS', icon: IconServer, fields: ftpsFields },
  s3: { label: 'S3', icon: IconBucket, fields: s3Fields },
};

export const kindNames = Object.keys(kinds) as Kind[];

import {
  IconCode,
  IconHistory,
  IconPlug,
  IconSettings,
  IconTable,
  type Icon,
} from '@tabler/icons-react';
import type { Role } from '../../server/api-types.ts';

interface Section {
  label: string;
  icon: Icon;
  to: string;
  /** The addresses at which it is shown as the current section. */
  covers: RegExp;
  role: Role;
}

/** The links in the top bar. Their pages are in `routes.tsx`. */
export const sections: Section[] = [
  {
    label: 'Data sets',
    icon: IconTable,
    to: '/',
    covers: /^\/($|datasets|new-dataset)/,
    role: 'viewer',
  },
  {
    label: 'Sources',
    icon: IconCode,
    to: '/sources',
    covers: /^\/(sources|new-source)/,
    role: 'viewer',
  },
  { label: 'Runs', icon: IconHistory, to: '/runs', covers: /^\/runs/, role: 'viewer' },
  {
    label: 'Connections',
    icon: IconPlug,
    to: '/connections',
    covers: /^\/connections/,
    role: 'author',
  },
  {
    label: 'Administration',
    icon: IconSettings,
    to: '/admin',
    covers: /^\/admin/,
    role: 'administrator',
  },
];

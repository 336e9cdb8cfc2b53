import type { ComponentType } from 'react';
import { Navigate, type RouteObject } from 'react-router';
import { LoginGate } from '../login/login-gate.tsx';
import { Loading } from '../states/loading.tsx';
import { BrokenPage, MissingPage } from './dead-ends.tsx';
import { Shell } from './shell.tsx';

/** A page is a module's default export, and is fetched when it is first opened. */
function page(path: string, load: () => Promise<{ default: ComponentType }>): RouteObject {
  return { path, lazy: async () => ({ Component: (await load()).default }) };
}

const pages: RouteObject[] = [
  page('sources', () => import('../sources/sources-page.tsx')),
  page('new-source', () => import('../editor/editor-page.tsx')),
  page('sources/:name', () => import('../editor/editor-page.tsx')),
  page('sources/:name/versions', () => import('../versions/versions-page.tsx')),

  { path: 'setup', element: <Navigate to="/" replace /> },
  { path: 'login', element: <Navigate to="/" replace /> },
  { path: '*', Component: MissingPage },
];

export const routes: RouteObject[] = [
  {
    element: (
      <LoginGate>
        <Shell />
      </LoginGate>
    ),
    children: [{ ErrorBoundary: BrokenPage, HydrateFallback: Loading, children: pages }],
  },
];

import { loginRoutes, tokenRoutes, userRoutes } from './accounts.ts';
import { connectionRoutes } from './connections.ts';
import { datasetRoutes } from './datasets.ts';
import { folderRoutes } from './folders.ts';
import { previewRoutes } from './previews.ts';
import { resultRoutes } from './results.ts';
import { runRoutes } from './runs.ts';
import { exampleRoutes, sourceRoutes } from './sources.ts';
import { systemRoutes } from './system.ts';

/** The whole HTTP API. This folder imports only zod, so that the browser can share its types. */
export const routes = {
  ...systemRoutes,
  ...sourceRoutes,
  ...exampleRoutes,
  ...previewRoutes,
  ...datasetRoutes,
  ...runRoutes,
  ...resultRoutes,
  ...connectionRoutes,
  ...folderRoutes,
  ...loginRoutes,
  ...userRoutes,
  ...tokenRoutes,
};

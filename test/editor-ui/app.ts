import type { BrowserContextOptions } from 'playwright-core';
import { afterAll, beforeAll } from 'vitest';
import { openPage } from '../support/browser.ts';
import { folder } from '../support/folders.ts';
import { PASSWORD, serve, type TestServer } from '../support/server.ts';

/** One server for a suite, with these files in its root, and pages that are logged in to it. */
export function useApp(files: Record<string, string | Buffer> = {}) {
  let server: TestServer;
  beforeAll(async () => {
    server = await serve({ root: folder(files) });
    await server.must('POST /users', { name: 'ada', password: PASSWORD, role: 'administrator' });
  });
  afterAll(() => server.stop());

  return {
    get root() {
      return server.root;
    },
    must: (call: string, body?: unknown) => server.must(call, body),
    dataset: (name: string, script: string, more?: object) => server.dataset(name, script, more),
    run: (name: string) => server.run(name),
    async open(path: string, options: BrowserContextOptions = {}, name = 'ada') {
      const page = await openPage(server.url, options);
      await page.request.post('/api/login', {
        data: { name, password: PASSWORD },
        failOnStatusCode: true,
      });
      await page.goto(path);
      return page;
    },
  };
}

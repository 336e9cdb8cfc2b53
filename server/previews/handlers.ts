import { Readable } from 'node:stream';
import type { PreviewEvent } from '../api-types.ts';
import type { previewRoutes } from '../api/previews.ts';
import type { Handlers } from '../http/handler.ts';
import { preparePreview } from './request.ts';

export const previewHandlers: Handlers<typeof previewRoutes> = {
  async 'POST /previews'(services, { caller, body, signal }) {
    const preview = await preparePreview(services, caller, body);
    services.previews.assertRoomFor(caller.id);
    return services.previews.run(preview, { signal });
  },

  async 'POST /previews/stream'(services, { caller, body, signal }) {
    const preview = await preparePreview(services, caller, body);
    services.previews.assertRoomFor(caller.id);
    // A slow reader doesn't hold up the script; the log's limit bounds what waits here.
    const events = new Readable({ objectMode: true, read() {} });
    const send = (event: PreviewEvent): void => void events.push(event);
    services.previews.run(preview, { signal, onEvent: send }).then(
      (report) => {
        send({ type: 'end', report });
        events.push(null);
      },
      (error: Error) => events.destroy(error),
    );
    return events;
  },
};

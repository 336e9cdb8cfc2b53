import { once } from 'node:events';
import { type AddressInfo, type Server, type Socket, connect, createServer } from 'node:net';

export interface Trouble {
  /** A cut closes the connection in good order, which for FTP looks like the end of a file. */
  kind: 'cut' | 'stall';
  direction: 'down' | 'up';
  /** Once a connection has carried this many bytes that way. */
  after: number;
  times: number;
}

/** Stands before a loopback server, counts its logins and breaks its transfers. */
export async function startProxy(target: number) {
  const [servers, sockets] = [[] as Server[], [] as Socket[]];
  const proxy = {
    port: 0,
    connections: 0,
    trouble: null as Trouble | null,
    url: (url: string) => url.replace(`:${target}`, `:${proxy.port}`),
    stop() {
      for (const server of servers) server.close();
      for (const socket of sockets) socket.destroy();
    },
  };

  async function relay(from: Socket, to: Socket, direction: Trouble['direction']) {
    let carried = 0;
    for await (let chunk of from.iterator({ destroyOnReturn: false })) {
      if (to.writableEnded) continue;
      const { trouble } = proxy;
      carried += chunk.length;
      if (trouble?.direction === direction && carried > trouble.after && trouble.times-- > 0) {
        if (trouble.kind === 'stall') return;
        to.end();
        continue;
      }
      // FTP's data connections go to a port that the server names.
      const passive = /^229 .*\|\|\|(\d+)\|/.exec(chunk.toString('latin1', 0, 80));
      if (passive) chunk = `229 Passive (|||${await listen(Number(passive[1]))}|)\r\n`;
      to.write(chunk);
    }
    to.end();
  }

  async function listen(port: number) {
    const server = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
      if (port === target) proxy.connections++;
      const upstream = connect({ port, host: '127.0.0.1', allowHalfOpen: true, noDelay: true });
      for (const socket of [client, upstream]) sockets.push(socket.on('error', () => {}));
      relay(client, upstream, 'up').catch(() => upstream.destroy());
      relay(upstream, client, 'down').catch(() => client.destroy());
    });
    servers.push(server);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return (server.address() as AddressInfo).port;
  }

  proxy.port = await listen(target);
  return proxy;
}

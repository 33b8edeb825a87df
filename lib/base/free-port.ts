import { once } from "node:events";
import net from "node:net";

/** A loopback port that nothing listens on, for a child process that cannot report one of its own choosing. */
export async function freePort(): Promise<number> {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as net.AddressInfo;
  await once(server.close(), "close");
  return port;
}

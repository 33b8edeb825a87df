import { once } from "node:events";
import net from "node:net";
import { AppError } from "@/lib/base/errors";
import type { Settings } from "@/lib/base/settings";

/** Finds a taken port or a wrong host before anything has been started. */
export async function checkPort({ host, port }: Settings): Promise<void> {
  const server = net.createServer();
  await once(server.listen(port, host), "listening").catch((cause: NodeJS.ErrnoException) => {
    const advice: Record<string, string> = {
      EADDRINUSE: `Port ${port} is taken. Stop what is using it, or set PORT to another.`,
      EACCES: `This user may not listen on port ${port}. Set PORT to one above 1023.`,
    };
    const wrongHost = `Cannot listen on ${host} (${cause.code}). Set HOST to an address of this machine.`;
    throw new AppError("unavailable", advice[cause.code ?? ""] ?? wrongHost, { cause });
  });
  server.close();
}

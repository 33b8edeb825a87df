import type { Database, Reader, Transaction } from "@/lib/db/database";
import { recordOwnChange } from "./person";
import { open } from "./tickets";

const MODELS = ["user", "session", "account", "verification", "twoFactor"] as const;
const READS = ["findFirst", "findMany", "count"] as const;
const WRITES = ["create", "update", "updateMany", "delete", "deleteMany"] as const;

type Model = (typeof MODELS)[number];
type Fields = Record<string, unknown>;
type Call = { model: Model; method: string; args: { data?: Fields } };

/** What better-auth takes for a Prisma client. Each write gets a transaction of its own, with its audit entry in it. */
export function authDatabase(db: Database): object {
  const delegate = (model: Model): object =>
    Object.fromEntries([
      ...READS.map((method) => [method, (args: Call["args"]) => run(db.read, { model, method, args })]),
      ...WRITES.map((method) => [method, (args: Call["args"]) => db.write((tx) => write(tx, { model, method, args }))]),
    ]);
  return { ...Object.fromEntries(MODELS.map((model) => [model, delegate(model)])), $transaction: db.write };
}

function run(client: Reader, { model, method, args }: Call): Promise<Fields> {
  return Reflect.get(client[model], method)(args);
}

async function write(tx: Transaction, call: Call): Promise<Fields> {
  const { model, method, args } = call;
  if (model === "user" && method === "create") args.data = await admit(tx, args.data ?? {});
  const row = await run(tx, call);
  const action = actionOf(call);
  if (action) await recordOwnChange(tx, String(model === "user" ? row.id : row.userId), action);
  return row;
}

/** Sign-up is closed: the OIDC provider can bring in only someone who was invited, at an address that it vouches for. */
async function admit(tx: Transaction, user: Fields): Promise<Fields> {
  if (user.emailVerified !== true) throw new Error("The provider has not verified this address");
  const { role } = await tx.ticket.delete({ where: { email: String(user.email), ...open("invitation") } });
  return { ...user, role };
}

function actionOf({ model, method, args: { data = {} } }: Call): string | undefined {
  switch (`${model}.${method}`) {
    case "user.create":
      return "person.joined";
    case "account.create":
      return "person.sso-linked";
    case "account.update":
      return data.password ? "person.password-changed" : undefined;
    case "user.update":
      if (data.twoFactorEnabled === undefined) return undefined;
      return data.twoFactorEnabled ? "person.two-factor-enabled" : "person.two-factor-disabled";
    case "twoFactor.update":
      return data.backupCodes && !data.secret ? "person.recovery-codes-changed" : undefined;
    default:
      return undefined;
  }
}

import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';

/** One of OWASP's equally strong choices for scrypt, taking 16 MB. */
const COST = { N: 2 ** 14, r: 8, p: 5 };

function stretch(password: string, salt: string, cost: typeof COST): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    scrypt(password.normalize('NFKC'), salt, 32, cost, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString('base64');
  const key = await stretch(password, salt, COST);
  return ['scrypt', COST.N, COST.r, COST.p, salt, key.toString('base64')].join('$');
}

/** Takes as long with no hash as with one, so that the time doesn't tell which names exist. */
export async function isPassword(password: string, hash: string | null): Promise<boolean> {
  if (!hash) return hashPassword(password).then(() => false);
  const [, N, r, p, salt, key] = hash.split('$');
  const given = await stretch(password, salt!, { N: Number(N), r: Number(r), p: Number(p) });
  return timingSafeEqual(given, Buffer.from(key!, 'base64'));
}

import { hash, verify } from "@node-rs/argon2";

/** Argon2id at the library's default cost. Normalised, since keyboards encode an accent in more than one way. */
export function hashPassword(password: string): Promise<string> {
  return hash(password.normalize("NFKC"));
}

/** Takes as long with no hash to check, so that the wait does not tell which addresses have an account. */
export async function passwordMatches(passwordHash: string | null | undefined, password: string): Promise<boolean> {
  if (passwordHash) return verify(passwordHash, password.normalize("NFKC"));
  await hashPassword(password);
  return false;
}

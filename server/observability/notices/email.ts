import { z } from "zod";
import { CountersignError } from "@/server/platform/errors";
import { type Letter, SEND_TIMEOUT_MS } from "./letter";

const LOOPBACK = ["localhost", "127.0.0.1", "::1"];
const PORT_RULE = "The port is a whole number from 1 to 65535.";

const address = z.email({ error: ({ input }) => `"${String(input).slice(0, 80)}" is not an email address.` });

export const emailSettings = z
  .object({
    host: z
      .string()
      .trim()
      .regex(/^[\w.:-]{1,253}$/, "The mail server is a host name, such as smtp.example.com."),
    port: z.int(PORT_RULE).min(1, PORT_RULE).max(65_535, PORT_RULE),
    security: z.enum(["starttls", "tls", "none"]),
    user: z.string().trim().max(254),
    password: z.string().max(1_000),
    from: address,
    to: z.array(address).min(1, "Name at least one recipient.").max(50, "Name up to 50 recipients, or a mailing list."),
  })
  .refine(
    ({ security, user, host }) => security !== "none" || !user || LOOPBACK.includes(host),
    "A password is sent to another machine only over STARTTLS or TLS.",
  );

export type EmailSettings = z.infer<typeof emailSettings>;

const FAILURES: Record<string, string> = {
  EAUTH: "refused the user name or password",
  EENVELOPE: "refused the sender or the recipients",
  EMESSAGE: "refused the message",
  ETLS: "could not start TLS",
  ETIMEDOUT: "did not answer in time",
  EDNS: "has a name that could not be found",
};

/** The server's own words are left out, since they may quote an address or a credential. */
function failureOf(error: unknown): CountersignError {
  const { code = "", responseCode } = error as { code?: string; responseCode?: number };
  const why = FAILURES[code] ?? "could not be reached, or not with this security and a trusted certificate";
  return new CountersignError("unavailable", `The mail server ${why}${responseCode ? ` (${responseCode})` : ""}.`);
}

export async function sendEmail(settings: EmailSettings, { id, title, text, url }: Letter): Promise<void> {
  const { host, port, security, user, password, from, to } = settings;
  const { createTransport } = await import("nodemailer");
  const transport = createTransport({
    host,
    port,
    secure: security === "tls",
    requireTLS: security === "starttls",
    ignoreTLS: security === "none",
    auth: user ? { user, pass: password } : undefined,
    connectionTimeout: SEND_TIMEOUT_MS,
    greetingTimeout: SEND_TIMEOUT_MS,
    socketTimeout: SEND_TIMEOUT_MS,
  });
  await transport
    .sendMail({
      from: { name: "Countersign", address: from },
      to,
      messageId: `<${id}@${from.split("@")[1]}>`,
      subject: title,
      text: `${title}\n\n${text}\n\n${url}\n`,
    })
    .catch((error: unknown) => Promise.reject(failureOf(error)));
}

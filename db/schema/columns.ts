import { bigint, customType, timestamp } from "drizzle-orm/pg-core";

/** A SHA-256 digest: 32 bytes in the database, hex in the code. */
export const digest = customType<{ data: string; driverData: Buffer }>({
  dataType: () => "bytea",
  toDriver: (hex) => Buffer.from(hex, "hex"),
  fromDriver: (bytes) => bytes.toString("hex"),
});

export const instant = () => timestamp({ withTimezone: true, precision: 3 });

/** A place in a desk's log, or a time in epoch milliseconds. */
export const int8 = () => bigint({ mode: "number" });

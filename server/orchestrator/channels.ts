/** NOTIFY channels. Each payload is a desk's name. */
export const COMMITTED = "desk_committed";
export const COMMANDED = "desk_commanded";

/** The first key of each advisory lock. The second is a desk's id. */
export const WRITER_LOCK = 7001;
export const SEND_LOCK = 7002;

/** Query options for what changes only when this desk commits. */
export function liveOn(desk: string | undefined): { meta: { live: true; desk?: string } } {
  return { meta: { live: true, desk } };
}

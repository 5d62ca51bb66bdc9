/** A desk's name never starts with an underscore. */
export function logLabel(name: string): string {
  return name.startsWith("_") ? "Install" : name;
}

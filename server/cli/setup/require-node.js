// npm only warns of `engines`, and an older Node would fail later, at some missing function.
const OLDEST = 26;

if (Number.parseInt(process.versions.node, 10) < OLDEST) {
  console.error(`error: Countersign needs Node ${OLDEST} or later, and this is ${process.version}.`);
  process.exit(2);
}

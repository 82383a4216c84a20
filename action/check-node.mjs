// An old Node.js would fail later, with an error that does not say why. This file must run on any version.
const LEAST = 20;

if (parseInt(process.versions.node, 10) < LEAST) {
  console.log(
    `::error title=Blast Radius::It needs Node.js ${LEAST} or later, and this job has ${process.versions.node}. ` +
      `Put it before the step that selects that version, or after actions/setup-node with node-version: ${LEAST}.`,
  );
  process.exit(2);
}

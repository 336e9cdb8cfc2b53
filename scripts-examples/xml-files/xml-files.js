// Each file is read and written on its own, so a corrupt one stops none of the others.
const files = `${INBOX}/*.xml`;
if (FileUtils.waitForFiles(files, { timeoutSeconds: WAIT_SECONDS }).length === 0) {
  console.warn(`No file came within ${WAIT_SECONDS} seconds`);
}

DatasetUtil.ingest({
  files,
  read: {
    documentPath: 'staff.person',
    schema: [
      ['site', 'STRING'],
      ['id', 'INT'],
      ['name', 'STRING'],
      ['department', 'STRING'],
    ],
  },
  target: { connection: DB, table: TABLE },
  processedFolder: DONE,
  rejectedFolder: BAD,
});

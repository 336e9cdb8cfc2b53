// Remembers files and not a time, so one that lands at 23:59, after the last run of the day, is
// loaded by the next. Nothing on the server is changed.
DatasetUtil.ingest({
  files: `${INBOX}/*.csv`,
  read: {
    schema: [
      ['silo', 'STRING'],
      ['tonnes', 'DOUBLE'],
    ],
    fileNameColumn: 'file',
  },
  target: { connection: DB, table: TABLE },
});

// Loads each new sales file once, then moves it. A bad file is set aside and the rest go on.
DatasetUtil.ingest({
  files: `${INBOX}/sales_*.csv`,
  read: {
    schema: [
      ['day', 'DATE'],
      ['store', 'STRING'],
      ['product', 'STRING'],
      ['qty', 'INT'],
      ['price', 'DECIMAL(9,2)'],
    ],
  },
  target: { connection: DB, table: TABLE },
  processedFolder: DONE,
  rejectedFolder: BAD,
});

// The last line of a file is TRAILER,<count>,<total>. Sums are compared as DECIMALs, in SQL, since
// JavaScript's numbers can't add money exactly.
DatasetUtil.ingest({
  files: `${INBOX}/statement_*.csv`,
  read: {
    skipFooterRows: 1,
    schema: [
      ['booked', 'DATE'],
      ['reference', 'STRING'],
      ['amount', 'DECIMAL(14,2)'],
    ],
  },
  transform(entries, file) {
    const lastLine = FileUtils.readText(file).trimEnd().split('\n').at(-1);
    const trailer = /^TRAILER,(\d+),(-?\d+\.\d\d)$/.exec(lastLine);
    if (!trailer)
      return FileUtils.reject(file, 'There is no trailer, so the file may be cut short');

    const [, count, total] = trailer;
    const [sum] = DatasetUtil.sql(
      `select coalesce(sum(amount), 0)::varchar as total,
              coalesce(sum(amount), 0) = ?::decimal(38, 2) as agrees
       from entries`,
      { entries },
      [total],
    ).toRows();
    if (!sum.agrees || entries.rowCount() !== Number(count)) {
      return FileUtils.reject(
        file,
        `The trailer says ${count} entries for ${total}, ` +
          `but there are ${entries.rowCount()} for ${sum.total}`,
      );
    }
    return entries;
  },
  target: { connection: DB, table: TABLE },
  processedFolder: DONE,
  rejectedFolder: BAD,
});

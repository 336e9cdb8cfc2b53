// A new type of file needs only a new row in the master table: base_name, folder, format,
// load_order and target.
const master = MASTER_QUERY
  ? DatasetUtil.query(DB, MASTER_QUERY)
  : DatasetUtil.readFile(MASTER_FILE);
const logged = [];

for (const type of master.sort('load_order').toRows()) {
  for (const file of FileUtils.newFiles(`${INBOX}/${type.folder}/${type.base_name}*`)) {
    const table = DatasetUtil.readFile(file, { format: type.format, fileNameColumn: 'file' });
    const detail = {
      path: file.path,
      modified_at: file.modifiedAt,
      target: type.target,
      row_count: table.rowCount(),
      run: Run.id,
    };
    // The log has a file exactly when the staging table has its rows.
    DatasetUtil.transaction(DB, () => {
      table.writeTo(DB, type.target);
      DatasetUtil.fromRows([detail]).writeTo(DB, DETAIL_TABLE, {
        mode: 'upsert',
        keys: ['path', 'modified_at'],
      });
    });
    FileUtils.createFolder(`${DONE}/${type.folder}`);
    FileUtils.moveFile(file, `${DONE}/${type.folder}`, 'rename');
    logged.push(detail);
  }
}
logged.length > 0 ? logged : null;

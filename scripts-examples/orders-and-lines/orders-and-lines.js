// The file is read twice, once for each level. A line carries the plain fields of its order.
for (const file of FileUtils.newFiles(`${INBOX}/*.xml`)) {
  const orders = DatasetUtil.readFile(file, {
    documentPath: 'orders.order',
    schema: [
      ['number', 'STRING'],
      ['customer', 'STRING'],
      ['placed', 'DATE'],
    ],
  });
  const lines = DatasetUtil.readFile(file, {
    documentPath: 'orders.order.line',
    schema: [
      ['number', 'STRING'],
      ['sku', 'STRING'],
      ['qty', 'INT'],
    ],
  });

  DatasetUtil.transaction(DB, () => {
    orders.writeTo(DB, 'orders');
    lines.rename({ number: 'order_number' }).writeTo(DB, 'order_lines');
  });
  console.log(`${file.name}: ${orders.rowCount()} orders with ${lines.rowCount()} lines`);
  FileUtils.createFolder(DONE);
  FileUtils.moveFile(file, DONE, 'rename');
}

// The files stay on the server. One that an earlier run loaded is skipped by its receipt, so
// looking further back than needed does no harm.
const midnight = DateUtil.startOf(DateUtil.getCurrentDate(), 'd');
const since = DateUtil.addIntervalToDate(midnight, 'd', -DAYS_BACK);
const files = FileUtils.listFiles(`${INBOX}/*.csv`, { modifiedAfter: since });

const levels = files.length > 0 ? DatasetUtil.readFiles(files, { fileNameColumn: 'file' }) : null;
levels?.writeTo(DB, TABLE);
levels;

// To load a day that was missed, run it with that day as its run date.
const day = DAY ? DateUtil.stringToDate(DAY, 'yyyy-MM-dd') : DateUtil.getCurrentDate();
const files = FileUtils.listFiles(`${INBOX}/*${DateUtil.dateToString(day, 'yyyy-MM-dd')}*.csv`);
let counts = null;

if (files.length > 0) {
  counts = DatasetUtil.readFiles(files).addColumn('day', DateUtil.startOf(day, 'd'), 'DATE');
  counts.writeTo(DB, TABLE);
} else {
  console.warn('No file for this day');
}
counts;

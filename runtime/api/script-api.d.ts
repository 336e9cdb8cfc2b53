// The contract between Millrace and its scripts. The editor loads this file, the examples are
// checked against it, and the reference page is rendered from it, so it imports nothing.

declare namespace Millrace {
  /**
   * The type of a column. `INT` has 64 bits. `DATE` and `TIMESTAMP` are wall-clock values with no
   * zone: they reach the database as written.
   */
  type ColumnType =
    | 'STRING'
    | 'INT'
    | 'DOUBLE'
    | `DECIMAL(${number},${number})`
    | 'BOOLEAN'
    | 'DATE'
    | 'TIMESTAMP'
    | 'BINARY';

  /** A column type, in any letter case. */
  type TypeName = ColumnType | (string & {});

  /** The name of a column. Names match without regard to case and outer spaces. */
  type ColumnName = string;

  /** One column's name, or a list of them. */
  type Columns = ColumnName | readonly ColumnName[];

  /** Columns and their types: `[["sku", "STRING"], ["qty", "INT"]]` or `{ sku: "STRING" }`. */
  type Schema = readonly (readonly TypeName[])[] | Readonly<Record<ColumnName, TypeName>>;

  /**
   * A row in a callback. A cell is a string, number, boolean, Date or Uint8Array, and an empty one
   * is `null`. An `INT` past 2^53 is a bigint. A value handed back unchanged is stored unchanged.
   */
  interface Row {
    [column: string]: any;
  }

  /**
   * A local path inside a granted root (a relative one starts at the first root),
   * `connection://folder/file` on a named connection, or a `FileInfo`.
   */
  type Path = string | FileInfo;

  /** A step of time. `n` is the minute; a bare `m` is refused as ambiguous. */
  type Unit =
    | 'y'
    | 'q'
    | 'M'
    | 'w'
    | 'd'
    | 'h'
    | 'n'
    | 's'
    | `${'year' | 'quarter' | 'month' | 'week' | 'day' | 'hour' | 'minute' | 'second'}${'' | 's'}`
    | (string & {});

  /** A yes or no, which may be spelled as text. */
  type Flag = boolean | 'true' | 'false' | (string & {});

  /** What to do where a name is taken: `true` replaces, `"rename"` keeps both, `false` fails. */
  type WhenTaken = boolean | 'rename';

  /** A value for a `?` in a statement. */
  type Parameter = string | number | bigint | boolean | Date | Uint8Array | null;

  /** What a failed call throws. Its message gives the bad value and the way out. */
  interface ScriptError extends Error {
    /** What went wrong, such as `BAD_VALUE` or `LOAD_CONFLICT`. */
    code: string;
    /** Whose fault it is: a file's (`data`), an outage's (`environment`) or the `script`'s. */
    kind: 'data' | 'environment' | 'script';
  }

  /** A file, as it was when it was listed. */
  interface FileInfo {
    /** The whole path, which every call takes. */
    path: string;
    /** The last part of the path. */
    name: string;
    /** The path of the folder that holds it. */
    folder: string;
    /** In bytes. */
    size: number;
    /** When it was last written. */
    modifiedAt: Date;
  }

  /** A column of a table. */
  interface Column {
    /** In the table's own spelling. */
    name: string;
    /** Such as `INT` or `DECIMAL(12,2)`. */
    type: ColumnType;
  }

  /** One way in which a table differs from a schema. */
  interface SchemaProblem {
    /** The column's name. */
    column: string;
    /** The line in the row's file; `null` where the column itself is missing or unexpected. */
    line: number | null;
    /** The value that doesn't fit, as text. */
    value: string | null;
    /** Why, in words. */
    reason: string;
  }

  /** Which files a listing gives. */
  interface ListOptions {
    /** Look in sub-folders too. */
    recursive?: boolean;
    /** Patterns to leave out. */
    exclude?: string | string[];
    /** Only files written at or after this time. */
    modifiedAfter?: Date;
    /** Only files written before this time. */
    modifiedBefore?: Date;
    /** The order, by `name` unless given. A leading `-` reverses it. */
    orderBy?: 'name' | 'modifiedAt' | 'size' | '-name' | '-modifiedAt' | '-size';
    /** At most this many. */
    limit?: number;
  }

  /** The options of `listFiles`, and how to tell that a file is complete. */
  interface NewFilesOptions extends ListOptions {
    /** How long a file must have stayed unchanged, 5 unless given. The call waits this out. */
    settleSeconds?: number;
    /** Take a file only once it has a marker with this ending beside it, such as `".done"`. */
    marker?: string;
  }

  /** How long `waitForFiles` waits. */
  interface WaitOptions {
    /** 60 unless given. */
    timeoutSeconds?: number;
  }

  /** How to read a file. What is not given is worked out; what is ambiguous is an error. */
  interface ReadOptions {
    /** By the file's extension unless given; `.txt` is read as CSV. */
    format?:
      'csv' | 'fixed' | 'excel' | 'json' | 'jsonl' | 'xml' | 'parquet' | 'lines' | 'text' | 'bytes';
    /** Just these columns, so typed. Others are left out and logged. */
    schema?: Schema;
    /** Just these columns, in this order. */
    columns?: ColumnName[];
    /** `false` leaves every undeclared column as text. */
    detectTypes?: boolean;
    /** A Java pattern for the file's dates, such as `dd/MM/yyyy`. */
    dateFormat?: string;
    /** The zone to which text with an offset is converted; the run's unless given. */
    timezone?: string;
    /** Settles whether `1,234` is a thousand or a little over one. */
    decimalSeparator?: '.' | ',';
    /** Texts that mean an empty cell, such as `["NA"]`. */
    nullValues?: string[];
    /** Remove the spaces around each value. */
    trim?: boolean;
    /** UTF-8 unless given, such as `windows-1252`. */
    encoding?: string;
    /** Adds a column of this name with each row's file name. */
    fileNameColumn?: string;
    /** Adds a column of this name with each row's line in its file. */
    lineNumberColumn?: string;
    /** `"reject"` sets bad rows aside in `rejects()`; `"fail"` is the default. */
    onBadRow?: 'fail' | 'reject';
    /** Fail after all, once more rows than this are rejected. */
    maxRejects?: number;
    /** The member of a zip to read, by name or pattern. */
    member?: string;
    /** CSV, fixed width, Excel: `false` where the first row is data. */
    header?: boolean;
    /** CSV, fixed width, Excel: lines to pass over at the top. */
    skipRows?: number;
    /** CSV, fixed width, Excel: rows to pass over at the end. */
    skipFooterRows?: number;
    /** CSV, fixed width, Excel: what to do with rows that are called a total and add others up. */
    totalRows?: 'skip' | 'keep';
    /** CSV, fixed width, Excel: a line that starts with one of these is no row. */
    commentTokens?: string[];
    /** CSV: the separator, or a list of which each separates. */
    delimiter?: string | string[];
    /** CSV: `"` unless given; `""` for none. */
    quote?: string;
    /** CSV: what comes before a quote inside a quoted value; the quote itself unless given. */
    escape?: string;
    /** Fixed width: the columns' widths; found from the whole file unless given. */
    widths?: number[];
    /** Excel: the sheet's name, or its number from 1. */
    sheet?: string | number;
    /** Excel: the cells to read, such as `B3:F200`. */
    range?: string;
    /** JSON, XML: the repeating element, such as `orders.order`. */
    documentPath?: string;
  }

  /** How to write a table to a database. */
  interface WriteOptions {
    /**
     * `append` (the default) adds the rows, each file's once. `overwrite` replaces all rows.
     * `upsert` adds or updates by `keys`. `replace` replaces the rows that share its `keys` values.
     */
    mode?: 'append' | 'overwrite' | 'upsert' | 'replace';
    /** The columns that `upsert` and `replace` match on. */
    keys?: ColumnName[];
    /** For `upsert`: a row that is older by this column never wins. */
    newerBy?: ColumnName;
    /** `false` appends rows whether or not their file was loaded before. */
    once?: boolean;
    /** Lets an overwrite with no rows empty the table. */
    allowEmpty?: boolean;
    /** Adds the columns that the target lacks. */
    addColumns?: boolean;
  }

  /** What a write did, or in a preview would do. */
  interface WriteCounts {
    /** Rows added or updated. */
    written: number;
    /** Rows left out: their file was loaded before, or `newerBy` found them older. */
    skipped: number;
    /** Rows that `overwrite` or `replace` removed. */
    deleted: number;
  }

  /** How to write a table to a file. */
  interface FileWriteOptions {
    /** By the file's extension unless given. */
    format?: 'csv' | 'json' | 'jsonl' | 'parquet' | 'excel';
    /** Where the name is taken: `true` (the default) replaces, `"rename"` keeps both. */
    overwrite?: WhenTaken;
    /** CSV: a comma unless given. */
    delimiter?: string;
    /**
     * CSV: text that a spreadsheet would run as a formula gets a leading `'`. `false` writes it as
     * it is, for a file that only programs read.
     */
    escapeFormulas?: boolean;
    /** CSV, Excel: `false` leaves the header out. */
    header?: boolean;
    /** Excel: the sheet's name. */
    sheet?: string;
  }

  /** Where `ingest` loads. */
  interface IngestTarget extends WriteOptions {
    /** A database connection's name. */
    connection: string;
    /** The table, which is created if it is missing. */
    table: string;
  }

  /** The whole job of loading a drop folder. */
  interface IngestOptions {
    /** A pattern, such as `in/*.csv`. */
    files: string;
    /** The options of `newFiles`, such as `marker`. */
    find?: NewFilesOptions;
    /** How to read each file. */
    read?: ReadOptions;
    /**
     * Checks or reshapes each file's table before it is written. `FileUtils.reject(file, reason)`
     * or a failed `validateSchema` in it sets the file aside, unwritten.
     */
    transform?: (table: DataTable, file: FileInfo) => DataTable | boolean | void;
    /** Where the rows go. `overwrite` is refused, as each file would erase the one before. */
    target: IngestTarget;
    /** Where a loaded file goes; it stays unless given. */
    processedFolder?: string;
    /** Where a bad file goes, with its reason beside it; it stays unless given. */
    rejectedFolder?: string;
  }

  /** What `groupBy` can work out for a column. */
  type AggregateFunction =
    'count' | 'countDistinct' | 'sum' | 'avg' | 'min' | 'max' | 'first' | 'last';

  /**
   * `"count"` for the rows, or a function and its column. Any other function alone takes the column
   * that has the output's name: `{ qty: "sum" }`.
   */
  type Aggregate = AggregateFunction | readonly [AggregateFunction, ColumnName];

  /** Columns to sort by: `"qty"`, `"-qty"`, `"qty desc"`, a list of those, or `{ qty: "desc" }`. */
  type SortKeys = Columns | Readonly<Record<ColumnName, 'asc' | 'desc'>>;

  /** The run that the script is in. */
  interface Run {
    /** Unique to this run. */
    readonly id: string;
    /** The data set's name; `null` outside one. */
    readonly dataset: string | null;
    /** The script's local zone, such as `Europe/Berlin`. */
    readonly timezone: string;
  }

  /**
   * Dates in the run's time zone. Patterns are Java's (`dd_MM_yyyy`, `yyyy-MM-dd'T'HH:mm:ss`,
   * `dd-MMM-yy`), and parsing is strict.
   */
  interface DateUtil {
    /**
     * The run date: the scheduled time, a date given by hand, or else the run's start.
     * @example
     * const today = DateUtil.getCurrentDate();
     */
    getCurrentDate(): Date;
    /**
     * A new date, so many units later. Days and longer keep the time of day across clock changes.
     * @example
     * const yesterday = DateUtil.addIntervalToDate(DateUtil.getCurrentDate(), "d", -1);
     */
    addIntervalToDate(date: Date, unit: Unit, count: number): Date;
    /**
     * Spells a date by a pattern.
     * @example
     * DateUtil.dateToString(DateUtil.getCurrentDate(), "dd_MM_yyyy");
     */
    dateToString(date: Date, pattern: string): string;
    /**
     * Reads a date by a pattern. A date that doesn't exist, such as 31 February, is an error.
     * @example
     * DateUtil.stringToDate("18-sep-2024", "dd-MMM-yyyy");
     */
    stringToDate(text: string | number, pattern: string): Date;
    /**
     * The year: `2024`, or `24` with `twoDigits`.
     * @example
     * DateUtil.getYear(DateUtil.getCurrentDate());
     */
    getYear(date: Date, twoDigits?: Flag): number;
    /**
     * The quarter, 1 to 4.
     * @example
     * DateUtil.getQuarter(DateUtil.getCurrentDate());
     */
    getQuarter(date: Date): number;
    /**
     * The month, 1 to 12.
     * @example
     * DateUtil.getMonth(DateUtil.getCurrentDate());
     */
    getMonth(date: Date): number;
    /**
     * The month in English: `September`, or `Sep` with `short`.
     * @example
     * DateUtil.getMonthName(DateUtil.getCurrentDate());
     */
    getMonthName(date: Date, short?: Flag): string;
    /**
     * The ISO week, 1 to 53.
     * @example
     * DateUtil.getWeek(DateUtil.getCurrentDate());
     */
    getWeek(date: Date): number;
    /**
     * The day of the month, 1 to 31.
     * @example
     * DateUtil.getDay(DateUtil.getCurrentDate());
     */
    getDay(date: Date): number;
    /**
     * The weekday in English: `Wednesday`, or `Wed` with `short`.
     * @example
     * DateUtil.getDayName(DateUtil.getCurrentDate());
     */
    getDayName(date: Date, short?: Flag): string;
    /**
     * The first moment of the date's year, month, day and so on. Weeks start on Monday.
     * @example
     * const midnight = DateUtil.startOf(DateUtil.getCurrentDate(), "d");
     */
    startOf(date: Date, unit: Unit): Date;
    /**
     * The last millisecond of the date's year, month, day and so on.
     * @example
     * DateUtil.endOf(DateUtil.getCurrentDate(), "month");
     */
    endOf(date: Date, unit: Unit): Date;
    /**
     * The whole units from one date to another; negative where `to` is the earlier.
     * @example
     * DateUtil.dateDiff(new Date(2024, 0, 1), DateUtil.getCurrentDate(), "d");
     */
    dateDiff(from: Date, to: Date, unit: Unit): number;
  }

  /**
   * Files in the granted roots and on named connections. Patterns use `*`, `?` and `**`. In a
   * preview, changes are planned and not made, and later calls see them as if they had been.
   */
  interface FileUtils {
    /**
     * True for a file or a folder. An outage throws.
     * @example
     * if (!FileUtils.fileExists("in/stock.csv")) console.warn("No stock file today");
     */
    fileExists(path: Path): boolean;
    /**
     * The files that match, by name. A missing folder is an error; an empty S3 prefix is not.
     * @example
     * FileUtils.listFiles("in/*.csv", { orderBy: "-modifiedAt", limit: 1 });
     */
    listFiles(pattern: string, options?: ListOptions): FileInfo[];
    /**
     * The matching files that this data set has not yet handled and that have stopped changing.
     * @example
     * for (const file of FileUtils.newFiles("in/*.csv")) console.log(file.name);
     */
    newFiles(pattern: string, options?: NewFilesOptions): FileInfo[];
    /**
     * The matching files, as soon as there is one; `[]` once the time is up.
     * @example
     * FileUtils.waitForFiles("in/*.xml", { timeoutSeconds: 600 });
     */
    waitForFiles(pattern: string, options?: WaitOptions): FileInfo[];
    /**
     * A file's size and time.
     * @example
     * FileUtils.getFileInfo("in/stock.csv").size;
     */
    getFileInfo(path: Path): FileInfo;
    /**
     * A small file's content as text, in UTF-8 unless another encoding is given.
     * @example
     * const settings = JSON.parse(FileUtils.readText("settings.json"));
     */
    readText(path: Path, encoding?: string): string;
    /**
     * A small file's content.
     * @example
     * FileUtils.readBytes("in/logo.png").length;
     */
    readBytes(path: Path): Uint8Array;
    /**
     * Writes a UTF-8 file, which appears whole or not at all. It replaces one of the same name.
     * @example
     * FileUtils.writeText("out/stock.done", "ok");
     */
    writeText(path: Path, text: string): boolean;
    /**
     * Creates a folder and those above it. One that is already there is fine.
     * @example
     * FileUtils.createFolder("done/2024");
     */
    createFolder(path: string): boolean;
    /**
     * Moves a file into a folder. A file that has changed since it was read is not moved.
     * @example
     * FileUtils.moveFile("in/stock.csv", "done", "rename");
     */
    moveFile(path: Path, folder: string, overwrite?: WhenTaken): boolean;
    /**
     * Copies a file into a folder.
     * @example
     * FileUtils.copyFile("in/stock.csv", "archive://2024");
     */
    copyFile(path: Path, folder: string, overwrite?: WhenTaken): boolean;
    /**
     * Copies files into a folder, several at a time, and gives their number.
     * @example
     * FileUtils.copyFiles("in/*.csv", "archive://2024");
     */
    copyFiles(
      patternOrFiles: string | readonly Path[],
      folder: string,
      overwrite?: WhenTaken,
    ): number;
    /**
     * Gives a file another name in its folder.
     * @example
     * FileUtils.renameFile("in/stock.csv", "stock.loaded");
     */
    renameFile(path: Path, name: string, overwrite?: WhenTaken): boolean;
    /**
     * Deletes a file.
     * @example
     * FileUtils.deleteFile("in/stock.csv.done");
     */
    deleteFile(path: Path): boolean;
    /**
     * Marks a file rejected and, given a folder, moves it there with its reason beside it.
     * @example
     * FileUtils.reject("in/bank.csv", "The total doesn't match the trailer", "rejected");
     */
    reject(path: Path, reason: string, folder?: string): boolean;
  }

  /** Makes tables from files, objects and databases. */
  interface DatasetUtil {
    /**
     * Reads a file as a table, without changing a value. `.gz` and `.zip` open by themselves.
     * @example
     * DatasetUtil.readFile("in/stock.csv", { schema: [["sku", "STRING"], ["qty", "INT"]] });
     */
    readFile(path: Path, options?: ReadOptions): DataTable;
    /**
     * Reads several files as one table, joined by column name.
     * @example
     * DatasetUtil.readFiles("in/*.csv", { fileNameColumn: "file" });
     */
    readFiles(patternOrFiles: string | readonly Path[], options?: ReadOptions): DataTable;
    /**
     * `readFile` for CSV with positional options, as in Smarten's scripts. Smarten's function
     * reference was not at hand, so the arguments' meaning is our reading of published scripts. A
     * `recordSeparator` of `"\n"` means any line end.
     * @example
     * DatasetUtil.createDataTableFromTextFile(
     *   "in/stock.csv", "true", '"', ",", "UTF-8", "true", "\n", "dd-MM-yyyy");
     */
    createDataTableFromTextFile(
      path: Path,
      header?: Flag | null,
      quote?: string | null,
      delimiter?: string | null,
      encoding?: string | null,
      detectTypes?: Flag | null,
      recordSeparator?: string | null,
      dateFormat?: string | null,
    ): DataTable;
    /**
     * The names of a workbook's sheets.
     * @example
     * DatasetUtil.listSheets("in/budget.xlsx");
     */
    listSheets(path: Path): string[];
    /**
     * A table from plain objects, typed by their values unless a schema is given.
     * @example
     * DatasetUtil.fromRows([{ sku: "K1", qty: 3 }]);
     */
    fromRows(objects: readonly object[], schema?: Schema): DataTable;
    /**
     * The rows of another data set's last good run.
     * @example
     * DatasetUtil.getDataset("products");
     */
    getDataset(name: string): DataTable;
    /**
     * One DuckDB SELECT over the given tables, and nothing else.
     * @example
     * const stock = DatasetUtil.readFile("in/stock.csv");
     * DatasetUtil.sql("select sku from stock where qty < ?", { stock }, [10]);
     */
    sql(
      select: string,
      tables?: Record<string, DataTable>,
      params?: readonly Parameter[],
    ): DataTable;
    /**
     * A table from one SELECT on a database, in a read-only transaction. `?` is the placeholder.
     * @example
     * DatasetUtil.query("warehouse", "select * from stock where depot = ?", ["00417"]);
     */
    query(connection: string, sql: string, params?: readonly Parameter[]): DataTable;
    /**
     * Runs one statement on a database and gives the rows affected. A preview plans it and gives 0.
     * @example
     * DatasetUtil.execute("warehouse", "delete from stock where qty = ?", [0]);
     */
    execute(connection: string, sql: string, params?: readonly Parameter[]): number;
    /**
     * The writes and `execute`s in `work` commit together or not at all. Move files after it.
     * @example
     * DatasetUtil.transaction("warehouse", () => {
     *   DatasetUtil.readFile("in/orders.csv").writeTo("warehouse", "orders");
     *   DatasetUtil.readFile("in/lines.csv").writeTo("warehouse", "order_lines");
     * });
     */
    transaction<T>(connection: string, work: () => T): T;
    /**
     * Reads, checks, writes and moves each new file on its own. A `data` error sets the file aside
     * and the rest go on; any other stops the run. Gives the loaded rows, or `null` if none came.
     * @example
     * DatasetUtil.ingest({
     *   files: "in/*.csv",
     *   target: { connection: "warehouse", table: "stock" },
     *   processedFolder: "done",
     *   rejectedFolder: "rejected",
     * });
     */
    ingest(options: IngestOptions): DataTable | null;
  }

  /**
   * A handle to rows, which stay outside the script. Verbs give a new table and keep row order. In
   * the examples, `table` is one.
   */
  interface DataTable {
    /**
     * The number of rows.
     * @example
     * console.log(table.rowCount());
     */
    rowCount(): number;
    /**
     * The columns' names and types.
     * @example
     * table.columns().map((column) => column.name);
     */
    columns(): Column[];
    /**
     * All rows as objects, in the script's memory. For large tables use `forEach`.
     * @example
     * const [first] = table.head(1).toRows();
     */
    toRows(): Row[];
    /**
     * Calls a function with each row.
     * @example
     * table.forEach((row) => console.log(row.sku));
     */
    forEach(visit: (row: Row, index: number) => void): void;
    /**
     * True if the table has just these columns, in any order, and every value can be read as its
     * type. The table then has these names, order and types. If false, the log says why.
     * @example
     * if (!table.validateSchema([["sku", "STRING"], ["qty", "INT"]])) throw new Error("Bad file");
     */
    validateSchema(schema: Schema): boolean;
    /**
     * What `validateSchema` would object to, as data.
     * @example
     * for (const problem of table.checkSchema([["qty", "INT"]])) console.warn(problem.reason);
     */
    checkSchema(schema: Schema): SchemaProblem[];
    /**
     * The rows that `onBadRow: "reject"` set aside: `file`, `line`, `column`, `text`, `reason`.
     * @example
     * table.rejects().writeToFile("out/rejects.csv");
     */
    rejects(): DataTable;
    /**
     * The first rows.
     * @example
     * table.head(10);
     */
    head(count: number): DataTable;
    /**
     * Just these columns, in this order.
     * @example
     * table.select(["sku", "qty"]);
     */
    select(...columns: Columns[]): DataTable;
    /**
     * All but these columns.
     * @example
     * table.drop(["note"]);
     */
    drop(...columns: Columns[]): DataTable;
    /**
     * Renames columns, from old name to new.
     * @example
     * table.rename({ qty: "quantity" });
     */
    rename(names: Record<ColumnName, string>): DataTable;
    /**
     * Gives columns other types. A value that would change is an error.
     * @example
     * table.cast({ price: "DECIMAL(10,2)" });
     */
    cast(types: Schema): DataTable;
    /**
     * Sorts by columns. A leading `-` sorts downwards, ties keep their order, and nulls come last.
     * @example
     * table.sort(["depot", "-qty"]);
     */
    sort(by: SortKeys, ...thenBy: SortKeys[]): DataTable;
    /**
     * The first row for each value of the keys, which are all columns unless given.
     * @example
     * table.distinct(["sku"]);
     */
    distinct(...keys: Columns[]): DataTable;
    /**
     * Every row whose keys another row has too.
     * @example
     * table.duplicates(["sku"]).forEach((row) => console.warn("Twice: " + row.sku));
     */
    duplicates(...keys: Columns[]): DataTable;
    /**
     * A row for each value of the keys, in order of first appearance.
     * @example
     * table.groupBy(["depot"], { lines: "count", total: ["sum", "qty"] });
     */
    groupBy(keys: Columns, aggregates: Record<string, Aggregate>): DataTable;
    /**
     * Adds the other table's columns where the keys match. `on` names columns that both have, or
     * maps this table's to the other's. The kind is `inner` unless given; `anti` keeps the rows
     * with no match.
     * @example
     * table.join(DatasetUtil.getDataset("products"), "sku", "left");
     */
    join(
      other: DataTable,
      on: Columns | Record<ColumnName, ColumnName>,
      kind?: 'inner' | 'left' | 'right' | 'full' | 'semi' | 'anti',
    ): DataTable;
    /**
     * All rows of both, matched by column name, with types widened without loss.
     * @example
     * table.union(DatasetUtil.readFile("in/late.csv"));
     */
    union(other: DataTable, ...more: DataTable[]): DataTable;
    /**
     * The rows for which a function is true.
     * @example
     * table.filter((row) => row.qty > 0);
     */
    filter(keep: (row: Row, index: number) => unknown): DataTable;
    /**
     * Adds a column, or replaces the one of that name, from a function or one value for all rows.
     * @example
     * table.addColumn("total", (row) => row.qty * row.price);
     */
    addColumn(
      name: string,
      value: ((row: Row, index: number) => unknown) | Parameter,
      type?: TypeName,
    ): DataTable;
    /**
     * A new row for each row.
     * @example
     * table.map((row) => ({ ...row, sku: row.sku.toUpperCase() }));
     */
    map(change: (row: Row, index: number) => object): DataTable;
    /**
     * Writes the rows to a database table, whole and exact or not at all, creating it if it is
     * missing. An append loads each file once, however often it is run.
     * @example
     * table.writeTo("warehouse", "stock", { mode: "upsert", keys: ["sku"] });
     */
    writeTo(connection: string, table: string, options?: WriteOptions): WriteCounts;
    /**
     * `writeTo` with inline settings, as in Smarten's scripts; true, or it throws. The type is
     * `mysql`, `mariadb`, `postgresql` or `sqlite`. Mode 0 overwrites and 1 appends. We read
     * `columnMap` as this table's names mapped to the target's.
     * @example
     * table.writeToDatabase("mysql", "db.example.com", 3306, "shop", "loader", "…", "stock", null, 1);
     */
    writeToDatabase(
      type: string,
      host: string | null,
      port: number | string | null,
      database: string,
      user: string | null,
      password: string | null,
      table: string,
      columnMap?: Record<ColumnName, string> | null,
      mode?: number | string,
    ): boolean;
    /**
     * Writes CSV, JSON, JSON Lines, Parquet or Excel. The file appears whole or not at all.
     * @example
     * table.writeToFile("out/stock.parquet");
     */
    writeToFile(path: Path, options?: FileWriteOptions): boolean;
  }

  /** The run's log, to which `console` writes too. Secret values are masked. */
  interface Logger {
    /**
     * Logs a line.
     * @example
     * Logger.printInfoInApplicationLog("Added the stock file");
     */
    printInfoInApplicationLog(text: unknown): void;
    /**
     * Logs a warning.
     * @example
     * Logger.printWarningInApplicationLog("No file today");
     */
    printWarningInApplicationLog(text: unknown): void;
    /**
     * Logs an error. The run goes on.
     * @example
     * Logger.printErrorInApplicationLog("The totals differ");
     */
    printErrorInApplicationLog(text: unknown): void;
  }
}

interface Console {
  log(...values: any[]): void;
  debug(...values: any[]): void;
  info(...values: any[]): void;
  warn(...values: any[]): void;
  error(...values: any[]): void;
}

declare var console: Console;
/** True in a preview. Writes and moves are skipped there whether or not the script looks. */
declare const ispreview: boolean;
/** The run that the script is in. */
declare const Run: Millrace.Run;
/** Dates in the run's time zone. */
declare const DateUtil: Millrace.DateUtil;
/** Files in the granted roots and on named connections. */
declare const FileUtils: Millrace.FileUtils;
/** Makes tables from files, objects and databases. */
declare const DatasetUtil: Millrace.DatasetUtil;
/** The run's log. */
declare const Logger: Millrace.Logger;

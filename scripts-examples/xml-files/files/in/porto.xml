<?xml version="1.0" encoding="UTF-8"?>
<staff site="Porto">
  <person id="4"><name>Inês Faria</name><department>Sales</department></person>
</staff>

<?xml version="1.0" encoding="UTF-8"?>
<staff site="Leeds">
  <person id="1"><name>Ada Marsh</name><department>Milling</department></person>
  <person id="2"><name>Tom Okoro</name><department>Packing</department></person>
</staff>

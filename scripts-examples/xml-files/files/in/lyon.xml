<?xml version="1.0" encoding="UTF-8"?>
<staff site="Lyon">
  <person id="3"><name>Luc Perrin</name><department>Milling</
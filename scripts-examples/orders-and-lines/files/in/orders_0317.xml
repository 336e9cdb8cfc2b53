<?xml version="1.0" encoding="UTF-8"?>
<orders>
  <order number="0071">
    <customer>Ely Bakehouse</customer>
    <placed>2025-03-17</placed>
    <line sku="RYE-25" qty="4" />
    <line sku="OAT-10" qty="12" />
  </order>
  <order number="0072">
    <customer>Hove Crumb &amp; Co</customer>
    <placed>2025-03-17</placed>
    <line sku="SPE-25" qty="2" />
  </order>
</orders>

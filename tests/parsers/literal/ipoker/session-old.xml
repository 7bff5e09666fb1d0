<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="1">
<general>
<mode>real</mode><gametype>Holdem NL €0,50/€1</gametype><tablename>Reed, 800000001</tablename>
<startdate>17-03-2012 20:00:00</startdate><currency>EUR</currency><nickname>heron</nickname>
</general>
<game gamecode="3000000301">
<general><startdate>17-03-2012 20:00:00</startdate><players>
<player seat="1" name="heron" chips="€1.000" dealer="1" win="€13,20" bet="€1"/><player seat="3" name="wren &amp; co" chips="€100" dealer="0" win="€0" bet="€0,50"/><player seat="5" name="avocet" chips="€0" dealer="0" win="€0" bet="€0"/><player seat="8" name="plover" chips="€80,50" dealer="0" win="€0" bet="€4"/>
</players></general>
<round no="0">
<action no="1" player="wren &amp; co" type="1" sum="€0,50" cards="[cards]"/><action no="2" player="plover" type="2" sum="€1" cards="[cards]"/>
</round>
<round no="1">
<cards type="Pocket" player="wren &amp; co">X X</cards><action no="4" player="wren &amp; co" type="0" sum="€0" cards=""/><cards type="Pocket" player="plover">X X</cards><action no="5" player="plover" type="3" sum="€3" cards=""/><cards type="Pocket" player="heron">H10 SA</cards><action no="3" player="heron" type="23" sum="€4" cards=""/>
</round>
<round no="2">
<cards type="Flop" player="">D4 C9 HK</cards><action no="8" player="plover" type="0" sum="€0" cards=""/><action no="7" player="heron" type="5" sum="€5" cards=""/><action no="6" player="plover" type="4" sum="€0" cards=""/>
</round>
</game>
<game gamecode="3000000302">
<general><startdate>17-03-2012 20:01:00</startdate><players>
<player seat="1" name="heron" chips="€1.004,20" dealer="0" win="€1,50" bet="€1"/><player seat="8" name="plover" chips="€76,50" dealer="1" win="€0" bet="€0,50"/>
</players></general>
<round no="0">
<action no="1" player="plover" type="1" sum="€0,50"/><action no="2" player="heron" type="2" sum="€1"/>
</round>
<round no="1">
<cards type="Pocket" player="plover">X X X X</cards><action no="3" player="plover" type="0" sum="€0"/><cards type="Pocket" player="heron">C2 C3 D9 SJ</cards>
</round>
</game>
</session>

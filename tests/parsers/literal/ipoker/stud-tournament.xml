<session sessioncode="2">
<general>
<mode>real</mode><gametype>7 Card Stud L</gametype><tablename>$1 Stud, 690000001, 690000001</tablename>
<nickname>heron</nickname><tournamentname>$1 Stud</tournamentname><place>N/A</place><buyin>$1+$0.10</buyin>
</general>
<game gamecode="3000000401">
<general><startdate>2012-03-17 21:00:00</startdate><players>
<player seat="1" name="wren" chips="150" dealer="1" win="190" bet="150"/>
<player seat="2" name="heron" chips="2,500" dealer="0" win="0" bet="20"/>
<player seat="4" name="plover" chips="1,850" dealer="0" win="0" bet="20"/>
</players></general>
<round no="0">
<action no="1" player="wren" type="15" sum="20"/>
<action no="2" player="heron" type="15" sum="20"/>
<action no="3" player="plover" type="15" sum="20"/>
</round>
<round no="1">
</round>
<round no="2">
<cards type="Third Street" player="wren">X X H3</cards><action no="4" player="wren" type="7" sum="130"/>
<cards type="Third Street" player="heron">D6 C9 CQ</cards><action no="5" player="heron" type="0" sum="0"/>
<cards type="Third Street" player="plover">X X S8</cards><action no="6" player="plover" type="0" sum="0"/>
</round>
</game>
</session>

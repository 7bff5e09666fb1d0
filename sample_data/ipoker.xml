<session sessioncode="61"><general><client_version>25.1.1.9</client_version>
<mode>real</mode><gametype>Holdem NL €0.25/€0.50</gametype><tablename>Elm</tablename></general>
<game gamecode="7000001">
<general><startdate>2026-02-06 19:01:00</startdate><players>
<player seat="1" name="larkspur" chips="€50" dealer="1" win="€6.90"/>
<player seat="3" name="OldFerry" chips="€42.75" dealer="0" win="€0"/>
<player seat="5" name="quince" chips="€61.20" dealer="0" win="€0"/>
</players></general><round no="0">
<action no="1" player="OldFerry" sum="€0.25" type="1"/>
<action no="2" player="quince" sum="€0.50" type="2"/>
</round><round no="1">
<cards type="Pocket" player="larkspur">HA DJ</cards>
<action no="3" player="larkspur" sum="€1.50" type="23"/>
<action no="4" player="OldFerry" sum="€0" type="0"/>
<action no="5" player="quince" sum="€1" type="3"/>
</round><round no="2"><cards type="Flop">SJ C8 D3</cards>
<action no="6" player="quince" sum="€0" type="4"/>
<action no="7" player="larkspur" sum="€2" type="5"/>
<action no="8" player="quince" sum="€2" type="3"/>
</round><round no="3"><cards type="Turn">H5</cards>
<action no="9" player="quince" sum="€0" type="4"/>
<action no="10" player="larkspur" sum="€5" type="5"/>
<action no="11" player="quince" sum="€0" type="0"/>
</round></game>
<game gamecode="7000002">
<general><startdate>2026-02-06 19:02:00</startdate><players>
<player seat="1" name="larkspur" chips="€53.40" dealer="0" win="€0.50"/>
<player seat="3" name="OldFerry" chips="€42.50" dealer="1" win="€0"/>
<player seat="5" name="quince" chips="€57.70" dealer="0" win="€0"/>
</players></general><round no="0">
<action no="1" player="quince" sum="€0.25" type="1"/>
<action no="2" player="larkspur" sum="€0.50" type="2"/>
</round><round no="1">
<cards type="Pocket" player="larkspur">C7 D2</cards>
<action no="3" player="OldFerry" sum="€0" type="0"/>
<action no="4" player="quince" sum="€0" type="0"/>
</round></game>
<game gamecode="7000003">
<general><startdate>2026-02-06 19:03:00</startdate><players>
<player seat="1" name="larkspur" chips="€53.65" dealer="0" win="€0"/>
<player seat="3" name="OldFerry" chips="€42.50" dealer="0" win="€84.25"/>
<player seat="5" name="quince" chips="€57.45" dealer="1" win="€0"/>
</players></general><round no="0">
<action no="1" player="larkspur" sum="€0.25" type="1"/>
<action no="2" player="OldFerry" sum="€0.50" type="2"/>
</round><round no="1">
<cards type="Pocket" player="larkspur">SQ DQ</cards>
<cards type="Pocket" player="OldFerry">SA SK</cards>
<action no="3" player="quince" sum="€1.25" type="23"/>
<action no="4" player="larkspur" sum="€5" type="23"/>
<action no="5" player="OldFerry" sum="€42" type="7"/>
<action no="6" player="quince" sum="€0" type="0"/>
<action no="7" player="larkspur" sum="€37.50" type="3"/>
</round><round no="2"><cards type="Flop">CK D9 S4</cards>
</round><round no="3"><cards type="Turn">H6</cards>
</round><round no="4"><cards type="River">C2</cards>
</round></game></session>

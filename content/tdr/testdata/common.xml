<?xml version="1.0" encoding="UTF-8"?>
<metalib name="common">
  <macro name="NAME_SIZE" value="0x10" desc="Bytes in a name, with its NUL"/>
  <macro name="MAX_ITEMS" value="3"/>
  <macrosgroup name="Command">
    <macro name="CMD_LOGIN" value="1"/>
    <macro name="CMD_SHOP" value="2"/>
    <macro name="CMD_CHAT" value="3"/>
  </macrosgroup>
  <struct name="Head" version="1">
    <entry name="version" type="uint8"/>
    <entry name="length" type="uint16"/>
    <entry name="command" type="uint8" bindmacrosgroup="Command"/>
  </struct>
</metalib>

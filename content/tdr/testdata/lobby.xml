<?xml version="1.0" encoding="UTF-8"?>
<metalib name="lobby" version="2">
  <include file="common.xml"/>
  <struct name="Login" version="1" desc="玩家登录">
    <entry name="player" type="biguint"/>
    <entry name="name" type="string" size="NAME_SIZE" defaultvalue="游客"/>
    <entry name="level" type="smallint" version="2" defaultvalue="1"/>
  </struct>
  <struct name="Shop" version="1">
    <entry name="opens" type="datetime"/>
    <entry name="server" type="ip"/>
    <entry name="count" type="int8"/>
    <entry name="items" type="uint16" count="MAX_ITEMS" refer="count"/>
    <entry name="prices" type="float" count="MAX_ITEMS" refer="count"/>
  </struct>
  <union name="Body">
    <entry name="login" type="Login" id="CMD_LOGIN"/>
    <entry name="shop" type="Shop" id="CMD_SHOP"/>
    <entry name="chat" type="string" size="64" id="CMD_CHAT" version="2"/>
  </union>
  <struct name="Packet" version="1" versionindicator="head.version" sizeinfo="head.length">
    <entry name="head" type="Head"/>
    <entry name="body" type="Body" select="head.command"/>
  </struct>
</metalib>

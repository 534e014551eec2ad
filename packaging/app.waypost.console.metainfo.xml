<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.waypost.console</id>
  <name>Waypost</name>
  <summary>Make short links, and watch the server behind them</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Waypost is a self-hosted URL shortener that you run like a desktop program. One window embeds the whole
      server, creates and revokes links, and shows live what its cache, limiter, replicas and outbox are doing.
    </p>
    <ul>
      <li>Links with aliases, tags, expiry, a password or a click limit, and QR codes</li>
      <li>Clicks by time, referrer, browser, system and device</li>
      <li>Imports from other shorteners and from spreadsheets</li>
      <li>Accounts with roles, an audit trail, mail and webhooks</li>
    </ul>
  </description>
  <launchable type="desktop-id">waypost.desktop</launchable>
  <provides>
    <binary>waypost</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>

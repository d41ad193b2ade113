<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0">
  <channel>
    <title>Meridian Dispatch</title>
    <link>https://meridian-dispatch.example/</link>
    <description>A fictional news site. Its places, events and figures are invented.</description>
    <language>en</language>
    <item>
      <title>Your daily horoscope: what the stars hold for every sign today</title>
      <link>https://meridian-dispatch.example/horoscope</link>
      <pubDate>Tue, 06 Oct 2026 09:40:00 GMT</pubDate>
      <description><![CDATA[
        <p>Aries should be patient at work, Taurus will hear from an old friend, and Gemini is lucky in love.</p>
      ]]></description>
    </item>
    <item>
      <title>Search for missing goes on after Tavora ferry disaster</title>
      <link>https://meridian-dispatch.example/tavora-search</link>
      <pubDate>Tue, 06 Oct 2026 09:19:00 GMT</pubDate>
      <description><![CDATA[
        <p>Helicopters and fishing boats searched the sea off Tavora on Tuesday for passengers missing from the ferry Marisol, which capsized in a storm.</p>
        <p>The coast guard says that 12 people died and 187 were rescued.</p>
        <p>The ship overturned six kilometres off the island after sailing from Port Selwick.</p>
        <p>Rough seas and gale-force winds have slowed the rescue effort.</p>
        <p>Doctors at the island’s hospital are treating survivors for hypothermia.</p>
        <p>Trading in the shares of the owner, Bluewake Lines, has been halted.</p>
        <p>An inquiry has been ordered by the transport ministry.</p>
      ]]></description>
    </item>
    <item>
      <title>Norvane central bank raises interest rate to 5.5% to fight inflation</title>
      <link>https://meridian-dispatch.example/norvane-rates</link>
      <pubDate>Tue, 06 Oct 2026 09:05:00 GMT</pubDate>
      <description><![CDATA[
        <p>The central bank of Norvane raised its key interest rate by half a point to 5.5% on Tuesday, its third increase this year.</p>
        <p>Inflation reached 8.1% last month, driven by food and energy prices.</p>
        <p>The bank said that it would raise rates again if prices kept climbing.</p>
        <p>The Norvane crown rose against the dollar after the announcement.</p>
        <p>Two of the nine members of the committee voted against the decision.</p>
        <p>Mortgage lenders withdrew dozens of fixed-rate offers within an hour.</p>
      ]]></description>
    </item>
  </channel>
</rss>

<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0">
  <channel>
    <title>Harbour Ledger</title>
    <link>https://harbour-ledger.example/</link>
    <description>A fictional newspaper. Its places, events and figures are invented.</description>
    <language>en</language>
    <item>
      <title>Borrowers brace as Norvane lifts rates to 5.5%</title>
      <link>https://harbour-ledger.example/norvane-borrowers</link>
      <pubDate>Tue, 06 Oct 2026 09:44:00 GMT</pubDate>
      <description><![CDATA[
        <p>Norvane’s central bank has lifted interest rates to 5.5%, the third rise of the year, in an effort to bring down inflation.</p>
        <p>Prices rose by 8.1% in the year to last month, with food and energy leading the way.</p>
        <p>Banks responded by pulling many of their fixed-rate mortgage deals.</p>
        <p>The crown gained against the dollar.</p>
        <p>Policymakers warned that further rises may be needed.</p>
      ]]></description>
    </item>
    <item>
      <title>Schoolgirl, 11, wins the Selwick open chess championship</title>
      <link>https://harbour-ledger.example/chess-final</link>
      <pubDate>Tue, 06 Oct 2026 09:35:00 GMT</pubDate>
      <description><![CDATA[
        <p>An 11-year-old pupil has become the youngest winner of the Selwick open chess championship.</p>
        <p>The final game lasted five hours and ended with a queen sacrifice.</p>
        <p>The prize money will go to the school’s chess club.</p>
      ]]></description>
    </item>
    <item>
      <title>Thousands flee as Kelara volcano erupts</title>
      <link>https://harbour-ledger.example/kelara-erupts</link>
      <pubDate>Tue, 06 Oct 2026 09:21:00 GMT</pubDate>
      <description><![CDATA[
        <p>About 9,000 people were evacuated from villages around the Kelara volcano after it erupted on Tuesday.</p>
        <p>A cloud of ash rose eleven kilometres into the sky.</p>
        <p>Santa Orsa airport has been closed and all flights are cancelled.</p>
        <p>No casualties have been reported.</p>
        <p>A cruise ship has been diverted to collect stranded holidaymakers from the northern beaches.</p>
        <p>The volcano last erupted in 1974.</p>
      ]]></description>
    </item>
    <item>
      <title>Ferry capsizes off Tavora island in storm, killing 12</title>
      <link>https://harbour-ledger.example/ferry-capsizes</link>
      <pubDate>Tue, 06 Oct 2026 09:00:00 GMT</pubDate>
      <description><![CDATA[
        <p>A passenger ferry capsized off the island of Tavora during a storm early on Tuesday, killing 12 people, the coast guard said.</p>
        <p>Rescuers have pulled 187 survivors from the water.</p>
        <p>The ferry, the Marisol, had left Port Selwick at midnight and overturned about six kilometres from the shore.</p>
        <p>High waves and strong winds are hampering the search for the missing.</p>
        <p>Survivors were taken to the hospital in Tavora, many of them suffering from hypothermia.</p>
        <p>The transport ministry has opened an investigation into the sinking.</p>
        <p>Shares in Bluewake Lines, which owns the vessel, were suspended on the stock exchange.</p>
      ]]></description>
    </item>
    <item>
      <title>Tavora ferry Marisol stranded at sea for hours after engine failure</title>
      <link>https://harbour-ledger.example/ferry-stranded</link>
      <pubDate>Thu, 01 Oct 2026 15:10:00 GMT</pubDate>
      <description><![CDATA[
        <p>The passenger ferry Marisol drifted for five hours off the island of Tavora on Thursday after its engines failed, the coast guard said.</p>
        <p>A tug towed it back to Port Selwick, and nobody was hurt.</p>
        <p>Its owner, Bluewake Lines, expects it to sail again within days.</p>
      ]]></description>
    </item>
  </channel>
</rss>

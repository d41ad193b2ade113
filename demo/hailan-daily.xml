<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0">
  <channel>
    <title>海岚日报</title>
    <link>https://hailan-daily.example/</link>
    <description>虚构的报纸 (fictional)。地点、事件和数字均为虚构。</description>
    <language>zh</language>
    <item>
      <title>凯拉拉火山喷发 9000人紧急疏散</title>
      <link>https://hailan-daily.example/kelara-volcano</link>
      <pubDate>Tue, 06 Oct 2026 09:41:00 GMT</pubDate>
      <description><![CDATA[
        <p>凯拉拉火山周二喷发，附近村庄的9000名居民被紧急疏散。</p>
        <p>火山灰柱高达十一公里。</p>
        <p>圣奥尔萨机场已经关闭，所有航班均被取消。</p>
        <p>目前尚无人员伤亡报告。</p>
        <p>气象卫星显示，二氧化硫气体正向东飘移，可能形成酸雨。</p>
        <p>该火山上一次喷发是在1974年。</p>
      ]]></description>
    </item>
    <item>
      <title>诺尔瓦内央行加息至5.5%以抑制通胀</title>
      <link>https://hailan-daily.example/norvane-rates</link>
      <pubDate>Tue, 06 Oct 2026 09:24:00 GMT</pubDate>
      <description><![CDATA[
        <p>诺尔瓦内中央银行周二宣布将基准利率上调半个百分点至5.5%，这是今年第三次加息。</p>
        <p>受食品和能源价格上涨推动，该国上月通胀率达到8.1%。</p>
        <p>央行表示，如果物价继续上涨，将再次加息。</p>
        <p>消息公布后，诺尔瓦内克朗对美元汇率上涨。</p>
        <p>一家太阳能电池板制造商决定推迟在当地建厂的计划。</p>
      ]]></description>
    </item>
    <item>
      <title>塔沃拉岛附近海域一渡轮倾覆 12人遇难</title>
      <link>https://hailan-daily.example/tavora-ferry</link>
      <pubDate>Tue, 06 Oct 2026 09:12:00 GMT</pubDate>
      <description><![CDATA[
        <p>据海岸警卫队消息，一艘客运渡轮周二凌晨在塔沃拉岛附近海域遭遇风暴后倾覆，造成12人死亡。</p>
        <p>救援人员已从海中救起187名幸存者。</p>
        <p>这艘名为“马里索尔”号的渡轮午夜从塞尔威克港出发，在距海岸约六公里处翻沉。</p>
        <p>大风和巨浪给搜寻失踪人员的工作带来困难。</p>
        <p>领事馆已开通二十四小时中文热线，并派翻译协助一个旅行团补办护照。</p>
        <p>幸存者已被送往塔沃拉的医院，许多人体温过低。</p>
        <p>交通部已对沉船事故展开调查。</p>
      ]]></description>
    </item>
  </channel>
</rss>

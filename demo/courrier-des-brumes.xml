<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0">
  <channel>
    <title>Le Courrier des Brumes</title>
    <link>https://courrier-des-brumes.example/</link>
    <description>Un journal fictif (fictional). Lieux, faits et chiffres sont inventés.</description>
    <language>fr</language>
    <item>
      <title>Une bibliothèque ancienne de 300 manuscrits découverte dans l’oasis de Zarmane</title>
      <link>https://courrier-des-brumes.example/bibliotheque-zarmane</link>
      <pubDate>Tue, 06 Oct 2026 09:30:00 GMT</pubDate>
      <description><![CDATA[
        <p>Des archéologues ont découvert une bibliothèque de 300 manuscrits sous les ruines d’un fort de l’oasis de Zarmane.</p>
        <p>Les textes, qui datent du XIIe siècle, traitent d’astronomie et de médecine.</p>
        <p>Enfermés dans des jarres d’argile, les manuscrits ont été préservés par le climat sec du désert.</p>
        <p>Le musée national va recevoir les manuscrits pour les restaurer.</p>
        <p>Une université prévoit de mettre gratuitement en ligne des copies numériques dès l’an prochain.</p>
      ]]></description>
    </item>
    <item>
      <title>La banque centrale de Norvane relève son taux directeur à 5,5 %</title>
      <link>https://courrier-des-brumes.example/norvane-taux</link>
      <pubDate>Tue, 06 Oct 2026 09:14:00 GMT</pubDate>
      <description><![CDATA[
        <p>La banque centrale de Norvane a relevé mardi son taux directeur d’un demi-point, à 5,5 %, pour lutter contre l’inflation.</p>
        <p>Il s’agit de la troisième hausse depuis le début de l’année.</p>
        <p>L’inflation a atteint 8,1 % le mois dernier, tirée par les prix de l’alimentation et de l’énergie.</p>
        <p>Les agriculteurs, très endettés, appellent à bloquer les routes de la capitale samedi.</p>
        <p>La couronne s’est appréciée face au dollar après l’annonce.</p>
        <p>La banque se dit prête à relever encore ses taux si les prix continuent de monter.</p>
      ]]></description>
    </item>
    <item>
      <title>Naufrage d’un ferry au large de Tavora : 12 morts</title>
      <link>https://courrier-des-brumes.example/naufrage-ferry</link>
      <pubDate>Tue, 06 Oct 2026 09:03:00 GMT</pubDate>
      <description><![CDATA[
        <p>Le naufrage d’un ferry a fait 12 morts mardi à l’aube au large de l’île de Tavora, en pleine tempête, selon les garde-côtes.</p>
        <p>Parti de Port Selwick à minuit, le Marisol a chaviré à environ six kilomètres de la côte.</p>
        <p>Les secours ont repêché 187 rescapés.</p>
        <p>Le certificat de sécurité du navire avait expiré en mars, d’après un registre que notre journal a pu consulter.</p>
        <p>Le syndicat des marins avait écrit deux fois à la direction pour signaler une porte de garage défectueuse.</p>
        <p>La forte houle et le vent compliquent la recherche des disparus.</p>
        <p>Le ministère des transports a ouvert une enquête sur les causes du naufrage.</p>
      ]]></description>
    </item>
    <item>
      <title>En panne de moteur, le ferry Marisol dérive au large de Tavora</title>
      <link>https://courrier-des-brumes.example/ferry-en-panne</link>
      <pubDate>Thu, 01 Oct 2026 15:40:00 GMT</pubDate>
      <description><![CDATA[
        <p>Le ferry Marisol a dérivé cinq heures jeudi au large de l’île de Tavora après une panne de moteur, selon les garde-côtes.</p>
        <p>Un remorqueur l’a ramené à Port Selwick, et personne n’a été blessé.</p>
        <p>Son armateur, Bluewake Lines, compte le remettre en service d’ici quelques jours.</p>
      ]]></description>
    </item>
  </channel>
</rss>

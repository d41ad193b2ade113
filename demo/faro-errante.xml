<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0">
  <channel>
    <title>El Faro Errante</title>
    <link>https://faro-errante.example/</link>
    <description>Un diario ficticio (fictional). Los lugares, los hechos y las cifras son inventados.</description>
    <language>es</language>
    <item>
      <title>Hallan una antigua biblioteca con 300 manuscritos en el oasis de Zarmán</title>
      <link>https://faro-errante.example/biblioteca-zarman</link>
      <pubDate>Tue, 06 Oct 2026 09:38:00 GMT</pubDate>
      <description><![CDATA[
        <p>Un equipo de arqueólogos ha hallado una biblioteca con 300 manuscritos bajo las ruinas de una fortaleza del oasis de Zarmán.</p>
        <p>Los manuscritos, del siglo XII, tratan de astronomía y medicina.</p>
        <p>El clima seco del desierto conservó los textos, guardados en tinajas de barro.</p>
        <p>El museo nacional se encargará de restaurar los manuscritos.</p>
      ]]></description>
    </item>
    <item>
      <title>Doce muertos al naufragar un ferri frente a la isla de Tavora</title>
      <link>https://faro-errante.example/naufragio-tavora</link>
      <pubDate>Tue, 06 Oct 2026 09:27:00 GMT</pubDate>
      <description><![CDATA[
        <p>Al menos 12 personas murieron este martes al volcar un ferri de pasajeros frente a la isla de Tavora en medio de un temporal.</p>
        <p>Los equipos de rescate han sacado del agua a 187 supervivientes, según la guardia costera.</p>
        <p>El Marisol había zarpado a medianoche de Port Selwick y se hundió a unos seis kilómetros de la costa.</p>
        <p>El fuerte oleaje y el viento dificultan la búsqueda de los desaparecidos.</p>
        <p>Una mancha de combustible avanza hacia una playa protegida donde anidan las tortugas marinas.</p>
        <p>Los supervivientes fueron trasladados al hospital de Tavora, muchos con hipotermia.</p>
        <p>El Ministerio de Transportes ha abierto una investigación.</p>
      ]]></description>
    </item>
    <item>
      <title>El volcán Kelara entra en erupción y obliga a evacuar a 9.000 personas</title>
      <link>https://faro-errante.example/volcan-kelara</link>
      <pubDate>Tue, 06 Oct 2026 09:10:00 GMT</pubDate>
      <description><![CDATA[
        <p>El volcán Kelara entró en erupción este martes y obligó a evacuar a 9.000 personas de los pueblos cercanos.</p>
        <p>La columna de ceniza alcanzó los once kilómetros de altura.</p>
        <p>El aeropuerto de Santa Orsa permanece cerrado y todos los vuelos han sido cancelados.</p>
        <p>Los productores de café temen perder toda la cosecha, que debía empezar la próxima semana.</p>
        <p>Las autoridades no han informado de víctimas.</p>
        <p>El volcán llevaba inactivo desde 1974.</p>
      ]]></description>
    </item>
  </channel>
</rss>

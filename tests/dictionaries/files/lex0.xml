<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:lang="en">
<teiHeader><fileDesc><titleStmt><title>Pequeno dicionário</title></titleStmt>
<publicationStmt><availability><licence>CC0</licence></availability></publicationStmt></fileDesc></teiHeader>
<text><body>
<entry xml:id="manga" xml:lang="pt">
  <form type="lemma"><orth>manga</orth></form>
  <entry xml:id="manga.1" type="homonymicEntry" n="1">
    <form type="inflected"><orth>mangas</orth></form>
    <gramGrp><gram type="pos" norm="noun">s.</gram></gramGrp>
    <etym><cit type="etymon"><form><orth>manica</orth></form><def>não é um sentido</def></cit></etym>
    <sense xml:id="manga.1.1">
      <usg type="domain">Costura</usg>
      <sense xml:id="manga.1.1a">
        <def>parte da <ref type="entry">camisa</ref> que cobre o braço</def>
        <cit type="example"><quote>manga curta</quote>
          <cit type="translation" xml:lang="en"><quote>short sleeve</quote></cit></cit>
        <cit type="translationEquivalent" xml:lang="en"><form><orth>sleeve</orth></form></cit>
      </sense>
      <sense xml:id="manga.1.1b">
        <def>tubo flexível</def>
        <xr type="synonymy"><ref type="entry">mangueira</ref></xr>
      </sense>
      <entry xml:id="manga.vento" type="relatedEntry">
        <form type="lemma"><orth>manga de vento</orth></form>
        <sense><def>cone de pano que mostra o vento</def></sense>
      </entry>
    </sense>
  </entry>
  <entry xml:id="manga.2" type="homonymicEntry" n="2">
    <sense><def>fruto da mangueira</def></sense>
  </entry>
</entry>
</body></text>
</TEI>

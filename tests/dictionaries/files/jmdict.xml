<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE JMdict [
<!ELEMENT JMdict (entry*)>
<!-- The <entry> is the unit. -->
<!ATTLIST gloss xml:lang CDATA "eng">
<!ENTITY n "noun (common) (futsuumeishi)">
<!ENTITY v5k "Godan verb with 'ku' ending">
<!ENTITY food "food, cooking">
<!ENTITY rK "rarely used kanji form">
]>
<JMdict>
<entry><ent_seq>1</ent_seq>
<k_ele><keb>罐莫</keb></k_ele><r_ele><reb>けるも</reb></r_ele>
<sense><pos>&n;</pos><field>&food;</field><xref>沃く・おく・1</xref><gloss>clay pot</gloss><gloss>jar</gloss>
<example><ex_sent xml:lang="jpn">罐莫だ。</ex_sent><ex_sent xml:lang="eng">It is a pot.</ex_sent></example></sense>
<sense><ant>おく</ant><gloss>drum</gloss></sense>
<sense><gloss xml:lang="ger">Tontopf</gloss></sense>
</entry>
<entry><ent_seq>2</ent_seq>
<k_ele><keb>沃く</keb><ke_inf>&rK;</ke_inf></k_ele><r_ele><reb>おく</reb></r_ele>
<sense><pos>&v5k;</pos><gloss>to stand up</gloss></sense>
</entry>
</JMdict>

<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="t" language="en" license="CC0">
  <LexicalEntry id="t-hot-a">
    <Lemma writtenForm="hot" partOfSpeech="a"/>
    <Form writtenForm="hotter"/>
    <Sense id="t-hot-1" synset="t-1">
      <SenseRelation relType="antonym" target="t-cold-1"/>
      <SenseRelation relType="antonym" target="elsewhere"/>
      <Example>a hot stove</Example>
    </Sense>
    <Sense id="t-hot-2" synset="elsewhere"/>
  </LexicalEntry>
  <LexicalEntry id="t-fiery-s"><Lemma writtenForm="fiery" partOfSpeech="s"/><Sense id="t-fiery-1" synset="t-1"/></LexicalEntry>
  <LexicalEntry id="t-cold-a"><Lemma writtenForm="cold" partOfSpeech="a"/><Sense id="t-cold-1" synset="t-2"/></LexicalEntry>
  <Synset id="t-1" ili="i1" lexfile="adj.all">
    <Definition>giving off much heat</Definition>
    <ILIDefinition>not to be read twice</ILIDefinition>
    <Example>"the sand was hot"</Example>
    <SynsetRelation relType="hypernym" target="t-2"/>
  </Synset>
  <Synset id="t-2" ili="i2"><Definition>lacking heat, like a café in winter</Definition></Synset>
</Lexicon>
<Lexicon id="u" language="es" license="CC BY">
  <LexicalEntry id="u-frio"><Lemma writtenForm="frío" partOfSpeech="a"/><Sense id="u-frio-1" synset="u-2"/></LexicalEntry>
  <Synset id="u-2" ili="i2"><Definition>sin calor</Definition></Synset>
</Lexicon>
</LexicalResource>
